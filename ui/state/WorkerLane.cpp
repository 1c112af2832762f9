#include "state/WorkerLane.h"

#include "worker/WorkerPipeline.h"

#include <mutex>

namespace fftx {

struct WorkerLane::Holder {
    explicit Holder(PipelineFactory make) : factory(std::move(make)) {}

    Pipeline& get() {
        if (!pipeline) {
            std::unique_ptr<Pipeline> made = factory ? factory() : makeWorkerPipeline();
            const std::lock_guard lock(mutex);
            pipeline = std::move(made);
        }
        return *pipeline;
    }

    void release() {
        // Declared first, so that the wait for the process happens outside the lock.
        std::unique_ptr<Pipeline> ending;
        const std::lock_guard lock(mutex);
        ending.swap(pipeline);
    }

    PipelineFactory factory;
    /// Guards the pointer against processId(); only the lane's thread changes it.
    std::mutex mutex;
    std::unique_ptr<Pipeline> pipeline;
};

WorkerLane::WorkerLane(PipelineFactory factory) : WorkerLane(std::make_shared<Holder>(std::move(factory))) {}

WorkerLane::WorkerLane(const std::shared_ptr<Holder>& holder)
    : Lane(OnClose::Stop, [holder] { holder->release(); }), m_holder(holder) {}

void WorkerLane::startOnWorker(WorkerWork work, Done done) {
    start([holder = m_holder, work = std::move(work)](const Context& context) { work(holder->get(), context); },
          std::move(done));
}

void WorkerLane::releaseWorker() {
    start([holder = m_holder](const Context&) { holder->release(); }, {});
}

std::int64_t WorkerLane::processId() const {
    const std::lock_guard lock(m_holder->mutex);
    const auto* worker = dynamic_cast<const WorkerPipeline*>(m_holder->pipeline.get());
    return worker ? worker->processId() : 0;
}

} // namespace fftx
