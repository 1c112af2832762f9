#include "backends/fftw/FftwLoops.h"

#include "core/Parallel.h"

#include <chrono>

namespace fftx {

void runFftwLoop(void* (*work)(char*), char* jobs, std::size_t jobBytes, int jobCount, void*) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds worthWaking{50};
    thread_local bool wasShort = false;

    Clock::duration firstJobTime{};
    const auto run = [&](Index job) {
        const Clock::time_point start = job == 0 ? Clock::now() : Clock::time_point();
        work(jobs + job * jobBytes);
        if (job == 0)
            firstJobTime = Clock::now() - start;
    };
    Index done = 0;
    while (wasShort && done < jobCount && firstJobTime * jobCount < worthWaking)
        run(done++);
    parallelFor(jobCount - done, elementsWorthAThread, [&](Index begin, Index end) {
        for (Index job = begin; job < end; ++job)
            run(done + job);
    });
    wasShort = firstJobTime * jobCount < worthWaking;
}

} // namespace fftx
