#include "core/Lengths.h"

#include <gmock/gmock.h>

namespace fftx {

TEST(Lengths, Factorises) {
    EXPECT_THAT(primeFactors(67257), testing::ElementsAre(3, 3, 3, 47, 53));
    EXPECT_THAT(primeFactors(65537), testing::ElementsAre(65537));
    EXPECT_THAT(primeFactors(1), testing::IsEmpty());
}

TEST(Lengths, FastNeighboursAreThoseThatASearchFinds) {
    for (Index length = 1; length < 1500; ++length) {
        Index above = length;
        Index below = length;
        while (largestPrimeFactor(above) > 7)
            ++above;
        while (largestPrimeFactor(below) > 7)
            --below;
        ASSERT_EQ(nextFastLength(length), above);
        ASSERT_EQ(previousFastLength(length), below);
    }
}

} // namespace fftx
