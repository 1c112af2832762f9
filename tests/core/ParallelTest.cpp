#include "core/Parallel.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

namespace fftx {
namespace {

constexpr Index heavyItem = Index{1} << 20;

TEST(ParallelFor, VisitsEachItemOnceWhenNestedAndCalledFromSeveralThreads) {
    constexpr Index callers = 4, side = 13, rounds = 50;
    std::vector<int> visits(callers * side * side);
    const auto visitSquare = [&](Index caller) {
        parallelFor(side, heavyItem, [&](Index top, Index bottom) {
            for (Index row = top; row < bottom; ++row) {
                parallelFor(side, heavyItem, [&](Index left, Index right) {
                    for (Index column = left; column < right; ++column)
                        ++visits[(caller * side + row) * side + column];
                });
            }
        });
    };
    std::vector<std::jthread> threads(callers);
    for (Index caller = 0; caller < callers; ++caller) {
        threads[caller] = std::jthread([&, caller] {
            for (Index round = 0; round < rounds; ++round)
                visitSquare(caller);
        });
    }
    threads.clear();
    EXPECT_THAT(visits, testing::Each(rounds));
}

TEST(ParallelFor, RethrowsTheFirstExceptionOnlyAfterAllPartsHaveEnded) {
    std::atomic<Index> done = 0;
    const auto fail = [&](Index begin, Index end) {
        std::this_thread::sleep_for(std::chrono::milliseconds(begin == 0 ? 1 : 20));
        done += end - begin;
        throw std::runtime_error(std::to_string(begin));
    };
    EXPECT_THAT([&] { parallelFor(64, heavyItem, fail); },
                testing::ThrowsMessage<std::runtime_error>(testing::StrEq("0")));
    EXPECT_EQ(done, 64);
}

TEST(ParallelFor, WorksInAForkedChild) {
    const auto countItems = [] {
        std::atomic<int> done = 0;
        parallelFor(64, heavyItem, [&](Index begin, Index end) { done += static_cast<int>(end - begin); });
        return done.load();
    };
    ASSERT_EQ(countItems(), 64);
    EXPECT_EXIT(std::_Exit(countItems()), testing::ExitedWithCode(64), "");
}

} // namespace
} // namespace fftx
