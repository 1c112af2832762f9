#include "fold/Feeding.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <thread>

namespace fftx {
namespace {

/// A signal, cut into batches of segments.
struct Batches {
    Batches(const SignalReader& signal, const FoldSteps& cut, Index batchSegments)
        : reader(signal), steps(cut), size(batchSegments), segments(steps.segmentsIn(reader.length())),
          count((segments + size - 1) / size) {}

    Index bytes() const { return std::max<Index>(reader.bytesFor(steps.samplesIn(size + 1)), 1); }
    Index endOf(Index batch) const { return std::min((batch + 1) * size, segments); }
    /// The last has the samples after its segments too.
    SampleBlock read(Index batch, const Array& memory, const Progress& progress) const {
        const Index start = batch * size * steps.hop;
        return reader.read(start, batch + 1 < count ? steps.samplesIn(size) : reader.length() - start, memory,
                           progress);
    }

    const SignalReader& reader;
    const FoldSteps& steps;
    Index size;
    Index segments;
    Index count;
};

/// A thread for each strand, which take tasks in the order in which they are given.
class StrandThreads {
public:
    using Work = ReducedBatch(SegmentReducer&, const Array& memory);

    StrandThreads(const Strands& strands, Index bytes) {
        for (const std::shared_ptr<SegmentReducer>& strand : strands)
            m_threads.emplace_back([this, strand, memory = strand->allocate(bytes)](const std::stop_token& stop) {
                std::unique_lock lock(m_mutex);
                while (m_arrival.wait(lock, stop, [this] { return !m_tasks.empty(); }) && !stop.stop_requested()) {
                    std::packaged_task<Work> task = std::move(m_tasks.front());
                    m_tasks.pop_front();
                    lock.unlock();
                    task(*strand, memory);
                    lock.lock();
                }
            });
    }

    std::future<ReducedBatch> start(std::function<Work> work) {
        const std::lock_guard lock(m_mutex);
        m_arrival.notify_one();
        return m_tasks.emplace_back(std::move(work)).get_future();
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_arrival;
    std::deque<std::packaged_task<Work>> m_tasks;
    /// Last, so that they stop before the rest is destroyed.
    std::vector<std::jthread> m_threads;
};

} // namespace

void feedReadingAhead(Folder& folder, const SignalReader& reader, const BatchListener& listener,
                      const Progress& progress) {
    SegmentReducer& reducer = folder.reducer();
    const Batches batches(reader, folder.plan().steps, reducer.batchSegments());
    const std::array memory{reducer.allocate(batches.bytes()),
                            reducer.allocate(batches.count > 1 ? batches.bytes() : 1)};
    const auto read = [&](Index batch) { return batches.read(batch, memory[batch % 2], progress); };
    std::future<SampleBlock> next = std::async(std::launch::deferred, read, 0);
    for (Index batch = 0; batch < batches.count; ++batch) {
        const SampleBlock block = next.get();
        if (batch + 1 < batches.count)
            next = std::async(std::launch::async, read, batch + 1);
        folder.addSegments(block, batch + 1 == batches.count);
        listener(batches.endOf(batch));
    }
}

void feedFromStrands(Folder& folder, const SignalReader& reader, const Strands& strands, const BatchListener& listener,
                     const Progress& progress) {
    const FoldPlan& plan = folder.plan();
    const Batches batches(reader, plan.steps, strands.front()->batchSegments());
    StrandThreads threads({strands.begin(), strands.begin() + std::min(std::ssize(strands), batches.count)},
                          batches.bytes());
    std::deque<std::future<ReducedBatch>> underWay;
    for (Index batch = 0, started = 0; batch < batches.count; ++batch) {
        for (; started < std::min(batch + 4 * std::ssize(strands), batches.count); ++started)
            underWay.push_back(threads.start([&, index = started](SegmentReducer& reducer, const Array& memory) {
                const Index first = index * batches.size;
                return reduceBatch(plan, reducer, batches.read(index, memory, progress), first,
                                   batches.endOf(index) - first, index == 0, index + 1 == batches.count);
            }));
        folder.addReduced(underWay.front().get());
        underWay.pop_front();
        listener(batches.endOf(batch));
    }
}

} // namespace fftx
