#include "core/Parallel.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <future>
#include <thread>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#endif

namespace fftx {
namespace {

/// The parts of one loop. Its caller takes parts too, so it ends even if no helper is free, as in a nested loop.
struct Loop {
    std::vector<std::packaged_task<void()>> parts;
    std::atomic<std::size_t> next = 0;

    void takeParts() {
        for (std::size_t part = next++; part < parts.size(); part = next++)
            parts[part]();
    }
};

/// Threads that sleep between loops. Starting them anew costs a millisecond on a large host, and OpenMP's would
/// spin on the cores that the window and the worker share.
class Helpers {
public:
    void offer(const std::shared_ptr<Loop>& loop) {
        // A forked child has none of the threads, and may have the mutex locked.
        if (getpid() != m_process)
            return;
        const std::size_t wanted = loop->parts.size() - 1;
        {
            const std::lock_guard lock(m_mutex);
            for (; m_threads < wanted; ++m_threads)
                std::thread([this] { serve(); }).detach();
            m_offers.insert(m_offers.end(), wanted, loop);
        }
        for (std::size_t i = 0; i < wanted; ++i)
            m_hasOffer.notify_one();
    }

private:
    [[noreturn]] void serve() {
        for (;;) {
            std::unique_lock lock(m_mutex);
            m_hasOffer.wait(lock, [this] { return !m_offers.empty(); });
            const std::shared_ptr<Loop> loop = std::move(m_offers.front());
            m_offers.pop_front();
            lock.unlock();
            loop->takeParts();
        }
    }

    const pid_t m_process = getpid();
    std::mutex m_mutex;
    std::size_t m_threads = 0;
    std::condition_variable m_hasOffer;
    std::deque<std::shared_ptr<Loop>> m_offers;
};

} // namespace

int coreCount() {
#ifdef __linux__
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void parallelFor(Index count, Index elementsPerItem, const std::function<void(Index, Index)>& body) {
    static const Index cores = coreCount();
    if (count <= 0)
        return;
    const Index parts = std::clamp<Index>(count * elementsPerItem / elementsWorthAThread, 1, std::min(cores, count));
    if (parts == 1) {
        body(0, count);
        return;
    }
    // Never destroyed, as other threads may still be in a loop while the process exits.
    static Helpers& helpers = *new Helpers;
    const auto loop = std::make_shared<Loop>();
    std::vector<std::future<void>> ends;
    for (Index part = 0; part < parts; ++part) {
        loop->parts.emplace_back([&, part] { body(count * part / parts, count * (part + 1) / parts); });
        ends.push_back(loop->parts.back().get_future());
    }
    helpers.offer(loop);
    loop->takeParts();
    // All must end before one rethrows, as they use `body`.
    std::ranges::for_each(ends, &std::future<void>::wait);
    std::ranges::for_each(ends, &std::future<void>::get);
}

} // namespace fftx
