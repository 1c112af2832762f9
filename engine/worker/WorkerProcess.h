#pragma once

#include "core/Progress.h"

#include <QProcess>

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>

class QLocalSocket;

namespace fftx {

/// A running worker and the socket to it. Its stdin carries only requests to cancel, and its end tells the worker
/// that its parent has died.
class WorkerProcess {
public:
    /// `processId` is kept up to date. With a `driverProblem`, the worker loads no OpenCL driver and gives that reason.
    WorkerProcess(const QString& program, const std::string& driverProblem, std::atomic<std::int64_t>& processId,
                  const Progress& progress);
    ~WorkerProcess();

    bool isRunning();
    /// The memory that it holds; unset where the system does not tell.
    std::optional<double> residentBytes() const;
    /// The last line that it printed, in brackets after a space; empty if there is none.
    std::string lastWords() const;
    void send(const std::string& message);
    /// Asks the worker to stop if `progress` does, and kills it if it takes too long. Throws if it is dead, after
    /// which this object is of no more use.
    std::string receive(const Progress& progress);

private:
    void kill();
    [[noreturn]] void throwCrash();

    QProcess m_process;
    std::unique_ptr<QLocalSocket> m_socket;
    std::atomic<std::int64_t>& m_processId;
    QByteArray m_lastWords;
    /// Counts requests, so that a late wish to cancel one cannot hit the next.
    unsigned char m_requestNumber = 0;
    std::optional<std::chrono::steady_clock::time_point> m_killTime;
};

} // namespace fftx
