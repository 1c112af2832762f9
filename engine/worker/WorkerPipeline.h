#pragma once

#include "pipeline/Pipeline.h"

namespace fftx {

/// The pipeline in a child process, which starts on the first call and again after it dies. A call whose job
/// names a host goes to a worker there, through ssh; all the jobs of one call must name the same.
///
/// A crash throws ErrorCode::Crashed, except that a driver which crashes as it loads only turns OpenCL off. When a
/// call's Progress asks to stop, the worker gets a moment to stop between stages and is then killed; either way the
/// call throws ErrorCode::Cancelled. Create, use and destroy the object on one QThread, or on the main thread; it needs
/// no event loop.
class WorkerPipeline : public Pipeline {
public:
    /// Of the latest call's worker, or of the ssh that leads to it. Zero while none runs. Any thread may ask.
    virtual std::int64_t processId() const = 0;
    /// Ends the worker on that host, which frees its device.
    virtual void disconnect(const std::string& host) = 0;
};

/// No worker could be reached or understood, whatever the job.
class LinkError : public Error {
public:
    LinkError(const std::string& problem, std::string advice) : Error(ErrorCode::Crashed, problem, std::move(advice)) {}
};

/// For commands. Otherwise ssh gets no terminal, where nobody would see its question, and turns to SSH_ASKPASS.
void letSshAskOnTerminal();

/// Between this process and all hosts so far, in both directions.
struct RemoteTraffic {
    Index roundTrips = 0;
    Index bytes = 0;
};
RemoteTraffic remoteTraffic();

/// clFFT never lets go of a kernel that it has compiled, so a worker grows with each new transform. One that passes
/// both limits is replaced when the next new transform arrives, which would have needed a new plan anyway.
struct RecyclingLimits {
    int transforms = 16;
    /// Since its first transform, beyond what its data explains. Where the system does not tell, each transform is
    /// taken to add 4 MiB.
    double growthBytes = 256 << 20;
};

/// `program` is an fft-explorer executable; empty means the one in the running program's folder.
std::unique_ptr<WorkerPipeline> makeWorkerPipeline(const std::string& program = {}, const RecyclingLimits& limits = {});

/// The hidden command that makes the executable a worker, and what it then runs. It talks on stdin and stdout.
inline constexpr std::string_view workerCommand = "--worker";
int runWorker();

} // namespace fftx
