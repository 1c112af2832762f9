#pragma once

#include "pipeline/Pipeline.h"
#include "state/Lane.h"

namespace fftx {

/// A lane with a pipeline of its own, which is made for the first task.
class WorkerLane : public Lane {
public:
    using WorkerWork = std::function<void(Pipeline&, const Context&)>;
    using PipelineFactory = std::function<std::unique_ptr<Pipeline>()>;

    /// `factory` runs on the lane's thread; an empty one gives makeWorkerPipeline().
    explicit WorkerLane(PipelineFactory factory = {});

    void startOnWorker(WorkerWork work, Done done);
    /// Ends the worker after the queued tasks, to give its memory back.
    void releaseWorker();
    /// Zero while no worker runs.
    std::int64_t processId() const;

private:
    struct Holder;
    explicit WorkerLane(const std::shared_ptr<Holder>& holder);

    std::shared_ptr<Holder> m_holder;
};

} // namespace fftx
