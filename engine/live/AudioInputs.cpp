#include "live/AudioInputs.h"

#include "live/SoundHelper.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QProcess>
#include <fmt/format.h>

namespace fftx {
namespace {

constexpr int helperPatienceMs = 10;

/// It is killed when the last owner lets go.
std::shared_ptr<QProcess> startSoundHelper(const QStringList& arguments) {
    std::shared_ptr<QProcess> helper(new QProcess, [](QProcess* process) {
        process->close();
        delete process;
    });
    helper->setStandardInputFile(QProcess::nullDevice());
    helper->setStandardErrorFile(QProcess::nullDevice());
    helper->start(QCoreApplication::applicationDirPath() + "/fft-explorer-sound", arguments);
    if (!helper->waitForStarted())
        throw Error(ErrorCode::Unsupported, "The program that reads audio inputs did not start.",
                    "Check that fft-explorer-sound lies beside fft-explorer.");
    return helper;
}

Error endOfRecording(RecordingEnd end, const std::string& name) {
    if (end == RecordingEnd::Missing)
        return {ErrorCode::Device, fmt::format("\"{}\" is not connected.", name), "Plug it in, or choose another."};
    if (end == RecordingEnd::Refused)
        return {ErrorCode::Device, fmt::format("\"{}\" cannot be opened.", name),
                "Check that no other program holds it, and that this one may use it."};
    return {ErrorCode::Device, fmt::format("\"{}\" was unplugged, or has stopped.", name)};
}

} // namespace

std::vector<AudioInputInfo> listAudioInputs(const Progress& progress) {
    const std::shared_ptr<QProcess> helper = startSoundHelper({listInputsOption});
    const QDeadlineTimer limit(std::chrono::seconds(60));
    while (helper->state() != QProcess::NotRunning && !limit.hasExpired()) {
        progress.throwIfCancelled();
        helper->waitForFinished(helperPatienceMs);
    }
    if (helper->state() != QProcess::NotRunning || helper->exitStatus() != QProcess::NormalExit)
        throw Error(ErrorCode::Device, "The audio inputs could not be listed.", "Check that the sound server runs.");
    std::vector<AudioInputInfo> inputs;
    for (const QByteArray& line : helper->readAllStandardOutput().split('\n')) {
        if (const qsizetype space = line.indexOf(' '); space > 0)
            inputs.push_back({line.left(space).toStdString(), line.mid(space + 1).toStdString()});
    }
    return inputs;
}

LiveOrigin audioOrigin(const AudioInputInfo& input) {
    const auto open = [input]() -> ByteReader {
        return [name = input.name, helper = startSoundHelper({recordOption, QString::fromStdString(input.id)})](
                   std::span<std::byte> room) {
            if (helper->bytesAvailable() == 0)
                helper->waitForReadyRead(helperPatienceMs);
            if (helper->bytesAvailable() == 0 && helper->state() == QProcess::NotRunning)
                throw endOfRecording(helper->exitStatus() == QProcess::NormalExit ? RecordingEnd(helper->exitCode())
                                                                                  : RecordingEnd::Lost,
                                     name);
            return std::max<Index>(helper->read(reinterpret_cast<char*>(room.data()), std::ssize(room)), 0);
        };
    };
    return {LiveKind::Audio, input.name, open};
}

} // namespace fftx
