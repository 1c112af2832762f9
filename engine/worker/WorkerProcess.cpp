#include "worker/WorkerProcess.h"

#include "worker/Ssh.h"

#include <QDeadlineTimer>
#include <fmt/format.h>

namespace fftx {
namespace {

constexpr int workerPollMs = 20;

} // namespace

WorkerProcess::WorkerProcess(const QString& program, DeviceSettings device, const Progress& progress)
    : m_device(std::move(device)) {
    if (isRemote()) {
        prepareSsh(m_process, m_device);
        progress.report("Connecting to " + m_device.remote);
    } else {
        m_process.setProgram(program);
        m_process.setArguments({QString::fromUtf8(workerCommand.data(), workerCommand.size())});
    }
    m_process.start();
    if (!m_process.waitForStarted(-1)) {
        const std::string problem = fmt::format("{} did not start: {}.", m_process.program().toStdString(),
                                                m_process.errorString().toStdString());
        if (isRemote())
            throw LinkError(problem, "Install OpenSSH's client, or name another in FFT_EXPLORER_SSH.");
        throw Error(ErrorCode::Crashed, "The worker " + problem, "Reinstall the program.");
    }
    try {
        awaitGreeting(progress);
    } catch (...) {
        kill();
        throw;
    }
}

WorkerProcess::~WorkerProcess() {
    kill();
}

void WorkerProcess::kill() {
    m_process.kill();
    m_process.waitForFinished(-1);
}

void WorkerProcess::awaitGreeting(const Progress& progress) {
    constexpr qsizetype longestBanner = 1 << 20;
    constexpr qsizetype longestBuild = 100;
    // As long as sshd waits for someone to type a password.
    const QDeadlineTimer patience(isRemote() ? 120'000 : -1);
    const QByteArray mark(greetingMark.data() + 1, greetingMark.size() - 1);
    const std::string place = isRemote() ? "on " + m_device.remote : "in the program's folder";
    for (qsizetype skipped = 0;;) {
        progress.throwIfCancelled();
        if (skipped + m_process.bytesAvailable() > longestBanner || patience.hasExpired())
            throw LinkError(fmt::format("No worker answered {}{}.", place, lastWords()),
                            "Check that logging in there starts nothing that waits for input or prints without end.");
        if (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead(workerPollMs) && m_process.state() != QProcess::Running)
                throwEnded();
            gatherLastWords();
            continue;
        }
        const QByteArray line = m_process.readLine();
        skipped += line.size();
        if (!line.startsWith(mark))
            continue;
        if (const std::string build = line.mid(mark.size(), longestBuild).trimmed().toStdString(); build != ownBuild())
            throw LinkError(fmt::format("FFT Explorer {} is version {}, but this is {}.", place, build, ownBuild()),
                            isRemote() ? "Install the same version on both." : "Start the program again.");
        m_hasGreeted = true;
        return;
    }
}

void WorkerProcess::gatherLastWords() {
    m_lastWords = (m_lastWords + m_process.readAllStandardError()).right(2000);
}

bool WorkerProcess::isRunning() {
    m_process.waitForFinished(0); // Also drains its output, without which it would block.
    gatherLastWords();
    return m_process.state() == QProcess::Running;
}

std::string WorkerProcess::lastWords() const {
    QByteArrayList lines = m_lastWords.trimmed().split('\n');
    // A shell may add a line of its own to a worker's, as ssh does to its reason.
    const QByteArray words = lines.mid(std::max<qsizetype>(0, lines.size() - (isRemote() ? 2 : 1))).join(' ');
    return words.isEmpty() ? "" : " (" + words.simplified().right(300).toStdString() + ")";
}

void WorkerProcess::send(const Message& message) {
    for (const Array& row : framed(message)) {
        m_unsentBytes += row.size();
        m_outgoing.push_back(row);
    }
}

/// In portions, so that a large array is not copied whole.
void WorkerProcess::feed() {
    constexpr Index portion = 1 << 18;
    while (!m_outgoing.empty() && m_process.bytesToWrite() < portion && m_process.state() == QProcess::Running) {
        Array& row = m_outgoing.front();
        const Index count = std::min(row.size(), portion);
        m_process.write(bytesOf(row).data(), count);
        m_unsentBytes -= count;
        m_movedBytes += count;
        if (count < row.size())
            row = row.sliced({{.start = count}});
        else
            m_outgoing.pop_front();
    }
}

std::optional<Message> WorkerProcess::poll() {
    feed();
    if (m_process.bytesAvailable() == 0) {
        if (m_outgoing.empty())
            m_process.waitForReadyRead(workerPollMs);
        else
            m_process.waitForBytesWritten(workerPollMs);
        gatherLastWords();
    }
    while (m_process.bytesAvailable() > 0) {
        const std::span<char> room = m_reader.room();
        const Index count = std::max<Index>(0, m_process.read(room.data(), std::ssize(room)));
        m_movedBytes += count;
        if (std::optional<Message> message = m_reader.advance(static_cast<std::size_t>(count)))
            return message;
    }
    if (m_process.state() != QProcess::Running)
        throwEnded();
    return std::nullopt;
}

void WorkerProcess::throwEnded() {
    gatherLastWords();
    if (isRemote()) {
        const bool hasExited = m_process.exitStatus() == QProcess::NormalExit;
        const std::optional<int> status = hasExited ? std::optional(m_process.exitCode()) : std::nullopt;
        if (const std::optional<LinkError> failure = sshFailure(m_device, m_hasGreeted, status, lastWords()))
            throw LinkError(*failure);
    }
    throw Error(
        ErrorCode::Crashed,
        fmt::format("The worker that runs the device{} stopped unexpectedly{}.",
                    isRemote() ? " on " + m_device.remote : "", lastWords()),
        "It restarts with the next job. If this repeats, check any custom code, or try another device or library.");
}

} // namespace fftx
