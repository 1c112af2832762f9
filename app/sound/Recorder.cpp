#include "Recorder.h"

#include "live/SoundHelper.h"

#include <QAudioDevice>
#include <QAudioSource>
#include <QCoreApplication>
#include <QDataStream>
#include <QFile>
#include <QMediaDevices>
#include <QTimer>

#include <algorithm>
#include <cstdio>
#include <functional>

namespace fftx {
namespace {

constexpr std::chrono::milliseconds checkInterval(250);
/// A sound server that has died says nothing, so this many checks without a sample mean that the input is gone.
constexpr int mostSilentChecks = 20;

QAudioDevice inputNamed(const QByteArray& id) {
    const QList<QAudioDevice> inputs = QMediaDevices::audioInputs();
    const auto found = std::ranges::find(inputs, QByteArray::fromHex(id), &QAudioDevice::id);
    return found == inputs.end() ? QAudioDevice() : *found;
}

QByteArray endlessWaveHeader(const QAudioFormat& format) {
    constexpr quint32 unknown = 0xFFFFFFFF;
    QByteArray header;
    QDataStream stream(&header, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    stream.writeRawData("RIFF", 4);
    stream << unknown;
    stream.writeRawData("WAVEfmt ", 8);
    stream << quint32(16) << quint16(format.sampleFormat() == QAudioFormat::Float ? 3 : 1)
           << quint16(format.channelCount()) << quint32(format.sampleRate())
           << quint32(format.sampleRate() * format.bytesPerFrame()) << quint16(format.bytesPerFrame())
           << quint16(8 * format.bytesPerSample());
    stream.writeRawData("data", 4);
    stream << unknown;
    return header;
}

} // namespace

int printAudioInputs() {
    QList<QAudioDevice> inputs = QMediaDevices::audioInputs();
    std::stable_partition(inputs.begin(), inputs.end(), std::mem_fn(&QAudioDevice::isDefault));
    for (const QAudioDevice& input : inputs)
        std::puts(input.id().toHex().append(' ').append(input.description().simplified().toUtf8()).constData());
    return 0;
}

int recordAudioInput(const QByteArray& id) {
    const QAudioDevice device = inputNamed(id);
    if (device.isNull())
        return int(RecordingEnd::Missing);
    // Floats keep all the bits of any converter.
    QAudioFormat format = device.preferredFormat();
    format.setSampleFormat(QAudioFormat::Float);
    if (!device.isFormatSupported(format))
        format = device.preferredFormat();

    QAudioSource source(device, format);
    QIODevice* samples = source.start();
    QFile output;
    if (!samples || source.error() != QAudio::NoError ||
        !output.open(fileno(stdout), QIODevice::WriteOnly | QIODevice::Unbuffered))
        return int(RecordingEnd::Refused);
    output.write(endlessWaveHeader(format));

    // Closing a stream whose server is gone can hang, and there is nothing to save.
    const auto end = [] { std::_Exit(int(RecordingEnd::Lost)); };
    int silentChecks = 0;
    // A sound server would move the stream to another microphone, which the user did not choose. Qt 6.4 does not
    // signal that the list of inputs has changed, so it is looked at.
    const auto check = [&] {
        if (inputNamed(id).isNull() || silentChecks > mostSilentChecks || source.state() == QAudio::StoppedState)
            end();
    };
    QObject::connect(samples, &QIODevice::readyRead, &source, [&] {
        const QByteArray bytes = samples->readAll();
        check();
        if (output.write(bytes) < 0)
            end();
        if (!bytes.isEmpty())
            silentChecks = 0;
    });
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &source, [&] {
        ++silentChecks;
        check();
    });
    watch.start(checkInterval);
    return QCoreApplication::exec();
}

} // namespace fftx
