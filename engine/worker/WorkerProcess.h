#pragma once

#include "worker/Message.h"
#include "worker/WorkerPipeline.h"

#include <QProcess>

#include <deque>

namespace fftx {

/// A worker, or the ssh that leads to one, and the messages on its stdin and stdout. The end of its stdin tells a
/// worker that the program has gone.
class WorkerProcess {
public:
    /// Runs `program`, unless `device` names a host. Waits for the greeting, and throws if it is another build's.
    WorkerProcess(const QString& program, DeviceSettings device, const Progress& progress);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    ~WorkerProcess();

    std::int64_t id() const { return m_process.processId(); }
    bool isRunning();
    /// The last thing that it printed, in brackets after a space; empty if there is none.
    std::string lastWords() const;
    void forgetLastWords() { m_lastWords.clear(); }

    /// Never blocks: the bytes leave during poll().
    void send(const Message& message);
    Index unsentBytes() const { return m_unsentBytes; }
    /// Rises with each byte in either direction.
    Index movedBytes() const { return m_movedBytes; }
    /// Moves bytes for a few milliseconds at most. Throws if the process has ended, or as MessageReader does.
    std::optional<Message> poll();
    [[noreturn]] void throwEnded();

private:
    bool isRemote() const { return !m_device.remote.empty(); }
    void awaitGreeting(const Progress& progress);
    void feed();
    void gatherLastWords();
    void kill();

    DeviceSettings m_device;
    QProcess m_process;
    bool m_hasGreeted = false;
    std::deque<Array> m_outgoing;
    Index m_unsentBytes = 0;
    Index m_movedBytes = 0;
    MessageReader m_reader{64 << 20};
    QByteArray m_lastWords;
};

} // namespace fftx
