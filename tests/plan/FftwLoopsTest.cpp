#include "backends/fftw/FftwLoops.h"

#include <gmock/gmock.h>

#include <thread>

namespace fftx {
namespace {

struct LoopJob {
    std::chrono::microseconds length;
    int runs = 0;
};

void* runLoopJob(char* bytes) {
    auto* const job = reinterpret_cast<LoopJob*>(bytes);
    std::this_thread::sleep_for(job->length);
    ++job->runs;
    return nullptr;
}

TEST(FftwLoops, RunEachJobOnceWhateverTheLoopBeforeWasLike) {
    for (const int count : {1, 2, 7}) {
        for (const int microseconds : {0, 0, 200, 200, 0}) {
            std::vector<LoopJob> jobs(count, {std::chrono::microseconds(microseconds)});
            runFftwLoop(runLoopJob, reinterpret_cast<char*>(jobs.data()), sizeof(LoopJob), count, nullptr);
            EXPECT_THAT(jobs, testing::Each(testing::Field(&LoopJob::runs, 1))) << count << " of " << microseconds;
        }
    }
}

} // namespace
} // namespace fftx
