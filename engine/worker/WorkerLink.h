#pragma once

#include "worker/Growth.h"
#include "worker/Protocol.h"
#include "worker/WorkerProcess.h"

#include <QDeadlineTimer>

#include <atomic>

namespace fftx {

/// The workers of one host, one after another: it starts, cancels and replaces them, and knows what each holds.
class WorkerLink {
public:
    /// `processId` is kept up to date during calls.
    WorkerLink(QString program, DeviceSettings device, const RecyclingLimits& limits,
               std::atomic<std::int64_t>& processId);
    WorkerLink(const WorkerLink&) = delete;
    WorkerLink& operator=(const WorkerLink&) = delete;
    ~WorkerLink();

    /// `read` takes any partial values and then the value, and may throw MalformedMessage.
    void call(std::uint64_t number, const Encoder& arguments, const Progress& progress,
              const std::function<void(Decoder&)>& read);

private:
    /// All that ends with a worker.
    struct Worker {
        Worker(const WorkerLink& link, const Progress& progress);

        WorkerProcess process;
        Growth growth;
        HeldArrays held;
        Packer packer;
        std::optional<double> residentBytes;
        bool isLoadingDrivers = false;
        /// Still set at the next call if the last was left early, whose answer must not be taken for the next's.
        bool owesAnswer = false;
        /// When to give up on a request that was cancelled.
        std::optional<QDeadlineTimer> cancelDeadline;
    };
    using Reply = std::pair<WorkerAnswer, Message>;

    bool isRemote() const { return !m_device.remote.empty(); }
    void exchange(std::uint64_t number, const Encoder& arguments, const Progress& progress,
                  const std::function<void(Decoder&)>& read);
    void readAnswer(const Reply& reply, const std::function<void(Decoder&)>& read);
    void ensureWorker(const Encoder& arguments, const Progress& progress);
    bool catchesUp(const Encoder& arguments, const Progress& progress);
    void sendRequest(std::uint64_t number, const Encoder& arguments);
    void cancel();
    std::optional<Reply> poll(const Progress& progress);
    Reply awaitAnswer(const Progress& progress);
    void drop();

    QString m_program;
    DeviceSettings m_device;
    RecyclingLimits m_limits;
    std::atomic<std::int64_t>& m_processId;
    std::optional<Worker> m_worker;
    std::string m_driverProblem;
};

} // namespace fftx
