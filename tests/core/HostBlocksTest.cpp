#include "core/HostBlocks.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <random>

namespace fftx {
namespace {

TEST(HostBlocks, APictureOfNearlyTheSameSizeGetsTheBlockThatWasJustFreed) {
    constexpr Index bytes = Index{4} * 1083 * 1083;
    std::shared_ptr<void> block = takeHostBlock(bytes);
    std::memset(block.get(), 77, bytes);
    block.reset();
    block = takeHostBlock(bytes + 1000);
    const auto* const contents = static_cast<const char*>(block.get());
    EXPECT_EQ(std::count(contents, contents + bytes, 77), bytes);
}

TEST(HostBlocks, BlocksInUseAreAlignedAndNeverOverlap) {
    struct Held {
        std::shared_ptr<void> block;
        Index bytes = 0;
        char mark = 0;
    };
    std::mt19937 random(5);
    std::vector<Held> held(6);
    for (char mark = 1; mark < 120; ++mark) {
        Held& one = held[random() % held.size()];
        const auto* const contents = static_cast<const char*>(one.block.get());
        ASSERT_EQ(std::count(contents, contents + one.bytes, one.mark), one.bytes);
        const auto bytes = static_cast<Index>((std::size_t{1} << (19 + random() % 6)) + random() % 3 - 1);
        one = {takeHostBlock(bytes), bytes, mark};
        ASSERT_EQ(reinterpret_cast<std::uintptr_t>(one.block.get()) % 128, 0U);
        std::memset(one.block.get(), mark, bytes);
    }
}

} // namespace
} // namespace fftx
