#include "worker/WorkerProcess.h"

#include "worker/Channel.h"
#include "worker/WorkerPipeline.h"

#include <QLocalServer>
#include <QLocalSocket>
#include <QUuid>
#include <fmt/format.h>

#include <fstream>

namespace fftx {
namespace {

constexpr int workerPollMs = 20;
constexpr std::chrono::milliseconds politeCancelTime{300};

} // namespace

WorkerProcess::WorkerProcess(const QString& program, const std::string& driverProblem,
                             std::atomic<std::int64_t>& processId, const Progress& progress)
    : m_processId(processId) {
    QLocalServer server;
    server.setSocketOptions(QLocalServer::UserAccessOption);
    if (!server.listen("fft-explorer-" + QUuid::createUuid().toString(QUuid::Id128).left(16)))
        throw Error(ErrorCode::Crashed,
                    "No channel to the worker could be opened: " + server.errorString().toStdString() + ".",
                    "Check that the temporary folder is writable.");

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("LC_ALL", "C.UTF-8"); // The libraries print numbers into kernel text.
    if (!driverProblem.empty())
        environment.insert("FFT_EXPLORER_NO_OPENCL", QString::fromStdString(driverProblem));
    m_process.setProcessEnvironment(environment);
    // VkFFT and users' printf write to stdout, which must not reach ours.
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.start(program, {QString::fromUtf8(workerCommand.data(), workerCommand.size()), server.fullServerName()});
    if (!m_process.waitForStarted(-1))
        throw Error(ErrorCode::Crashed,
                    fmt::format("The worker {} did not start: {}.", program.toStdString(),
                                m_process.errorString().toStdString()),
                    "Reinstall the program.");
    while (!server.waitForNewConnection(workerPollMs)) {
        if (!isRunning())
            throwCrash();
        if (progress.stop.stop_requested()) {
            kill();
            progress.throwIfCancelled();
        }
    }
    m_socket.reset(server.nextPendingConnection());
    m_socket->setParent(nullptr);
    m_processId = m_process.processId();
}

WorkerProcess::~WorkerProcess() {
    kill();
}

void WorkerProcess::kill() {
    m_processId = 0;
    m_process.kill();
    m_process.waitForFinished(-1);
}

bool WorkerProcess::isRunning() {
    m_process.waitForFinished(0); // Also drains its output, without which it would block.
    m_lastWords = (m_lastWords + m_process.readAll()).right(2000);
    return m_process.state() == QProcess::Running;
}

std::optional<double> WorkerProcess::residentBytes() const {
    std::ifstream status(fmt::format("/proc/{}/status", m_process.processId()));
    double kibibytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmRSS:" && status >> kibibytes)
            return kibibytes * 1024;
    }
    return std::nullopt;
}

std::string WorkerProcess::lastWords() const {
    const QByteArray line = m_lastWords.trimmed().split('\n').last().right(300);
    return line.isEmpty() ? "" : " (" + line.toStdString() + ")";
}

void WorkerProcess::send(const std::string& message) {
    ++m_requestNumber;
    m_killTime.reset();
    m_lastWords.clear();
    queueMessage(*m_socket, message);
}

std::string WorkerProcess::receive(const Progress& progress) {
    while (true) {
        const auto now = std::chrono::steady_clock::now();
        if (progress.stop.stop_requested() && !m_killTime) {
            m_killTime = now + politeCancelTime;
            m_process.putChar(static_cast<char>(m_requestNumber));
            m_process.waitForBytesWritten(workerPollMs);
        }
        if (m_killTime && now > *m_killTime) {
            kill();
            progress.throwIfCancelled();
        }
        if (std::optional<std::string> message = receiveMessage(*m_socket, workerPollMs))
            return *message;
        if (!isRunning() || m_socket->state() != QLocalSocket::ConnectedState)
            throwCrash();
    }
}

void WorkerProcess::throwCrash() {
    m_process.waitForFinished(1000);
    isRunning();
    kill();
    throw Error(
        ErrorCode::Crashed, "The worker that runs the device stopped unexpectedly" + lastWords() + ".",
        "It restarts with the next job. If this repeats, check any custom code, or try another device or library.");
}

} // namespace fftx
