#include "backends/tiled/Exchange.h"
#include "tiled/SplitCases.h"

#include <gmock/gmock.h>

#include <set>

namespace fftx::tiled {
namespace {

/// The sum of a lane's digits times their weights, for each lane of a visit.
std::vector<Index> laneSums(const Tile& tile, const std::vector<int>& digits, const std::function<Index(int)>& weight) {
    std::vector<Index> sums{0};
    for (const int digit : digits) {
        const std::size_t faster = sums.size();
        for (std::size_t i = 0; i < faster * (tile.digits[digit].size - 1); ++i)
            sums.push_back(sums[i] + weight(digit));
    }
    return sums;
}

TEST(TiledItinerary, TheFirstKernelLeavesRunsForTheSecond) {
    const Itinerary itinerary =
        itineraryOf(packedPass(Kind::R2C, {3, 10, 12, 16}), Division{{{8, 4, 1}, {1, 3, 10}}, true});
    const Crossing& first = itinerary.crossings.at(0);
    const Crossing& second = itinerary.crossings.at(1);
    EXPECT_EQ(first.inner[1].near, 3 * 16) << "Every third row";
    EXPECT_EQ(first.inner[1].far, 9) << "Neighbouring rows of the half spectrum";
    EXPECT_EQ(first.rest, (PerAxis{1, 3, 1}));
    EXPECT_EQ(first.groupCount(1), 3 * 10 * 3);
    EXPECT_EQ(second.inner[columnAxis].size, 4 * 9);
    EXPECT_EQ(second.groupCount(16), 3 * 3);
    EXPECT_TRUE(second.overwrites && second.descends && !first.overwrites);
    EXPECT_EQ(itinerary.scratchBytes, 0);
}

TEST(TiledItinerary, NeedsScratchOnlyWhereTheArraysCannotServe) {
    const auto scratchOf = [](Kind kind, bool inPlace, bool mayDestroyInput, const Division& division) {
        Pass pass = packedPass(kind, {1, 8, 8});
        pass.inPlace = inPlace;
        pass.mayDestroyInput = mayDestroyInput;
        return itineraryOf(pass, division).scratchBytes;
    };
    const Division byAxes{{{8, 1, 1}, {1, 8, 1}}};
    const Division cutting{{{8, 2, 1}, {1, 4, 1}}};
    EXPECT_EQ(scratchOf(Kind::C2C, true, false, byAxes), 0);
    EXPECT_EQ(scratchOf(Kind::C2C, true, false, cutting), 8 * 8 * 8);
    EXPECT_EQ(scratchOf(Kind::C2C, false, false, cutting), 0);
    EXPECT_EQ(scratchOf(Kind::C2R, false, false, cutting), 8 * 5 * 8);
    EXPECT_EQ(scratchOf(Kind::C2R, false, true, cutting), 0);
    EXPECT_EQ(scratchOf(Kind::C2R, false, false, {{{8, 8, 1}}}), 0);
}

TEST(TiledLayout, NeighbouringItemsTouchNeighbouringAddresses) {
    const Split split = parseSplit("16,16/16c/256w+16,16/16c/256w").value();
    const Itinerary itinerary = itineraryOf(packedPass(Kind::C2C, {1, 65536}), split);
    for (std::size_t kernel = 0; kernel < split.size(); ++kernel) {
        const Crossing& crossing = itinerary.crossings[kernel];
        const Tile tile = layOutTile(crossing, split[kernel]);
        for (const bool isStore : {false, true}) {
            const Visit& visit = isStore ? tile.visits.back() : tile.visits.front();
            const std::vector<Index> addresses = laneSums(tile, visit.lanes, [&](int number) {
                const Extent& extent = crossing.inner.at(tile.digits[number].axis);
                return tile.digits[number].*visit.weight * (isStore ? extent.far : extent.near);
            });
            for (Index lane = 0; lane < 16; ++lane)
                EXPECT_EQ(addresses[lane], lane) << "Kernel " << kernel << (isStore ? ", storing" : ", loading");
        }
    }
}

TEST(TiledLayout, ExchangesGiveEachValueItsOwnPlaceAndEachItemItsOwnBank) {
    constexpr Index localBytes = 48 * Index{1024};
    constexpr Index banks = 16;
    const Split split = parseSplit("1x16,4x4,1x16/1c/256w").value();
    const Crossing crossing = itineraryOf(packedPass(Kind::C2C, {9, 4, 1024}), split).crossings.at(0);
    const Tile tile = layOutTile(crossing, split[0]);
    for (std::size_t first = 0; first + 1 < tile.visits.size(); ++first) {
        const Exchange exchange = layOutExchange(crossing, tile, first, 8, localBytes);
        const auto stride = [&](int digit) { return exchange.strides[digit]; };
        EXPECT_LT(exchange.size * 8, localBytes);
        for (const Visit& visit : {tile.visits[first], tile.visits[first + 1]}) {
            const std::vector<Index> lanes = laneSums(tile, visit.lanes, stride);
            std::set<Index> places;
            std::set<std::pair<Index, Index>> rowsAndBanks;
            for (Index lane = 0; lane < std::ssize(lanes); ++lane) {
                rowsAndBanks.emplace(lane / banks, lanes[lane] % banks);
                for (const Index cell : laneSums(tile, visit.cells, stride))
                    places.insert(lanes[lane] + cell);
            }
            EXPECT_EQ(places.size(), 4096);
            EXPECT_LT(*places.rbegin(), exchange.size);
            EXPECT_EQ(rowsAndBanks.size(), lanes.size());
        }
    }
}

TEST(TiledLayout, TheLargestUncutTileFitsWithoutItsPadding) {
    constexpr Index localBytes = 1024 + 64;
    ASSERT_EQ(exchangeRounds(256, Precision::Single, localBytes), 2);
    ASSERT_EQ(exchangeRounds(257, Precision::Single, localBytes), 4);
    const Split split = parseSplit("16,16/1c/16w").value();
    const Crossing crossing = itineraryOf(packedPass(Kind::C2C, {1, 256}), split).crossings.at(0);
    EXPECT_EQ(layOutExchange(crossing, layOutTile(crossing, split[0]), 0, 4, localBytes).size, 256);
}

TEST(TiledLayout, ALargerTileIsCutAlongTheSlowestLanesIntoAsFewPiecesAsFit) {
    constexpr Index localBytes = 1024 + 64;
    ASSERT_EQ(mostExchangedPoints(Precision::Single, localBytes), 512);
    for (const auto& [text, length, pieces] :
         {std::tuple("16,32/1c/16w", 512, 2), {"3,10,10/1c/30w", 300, 2}, {"5,10,10/1c/50w", 500, 3}}) {
        const Split split = parseSplit(text).value();
        const Crossing crossing = itineraryOf(packedPass(Kind::C2C, {1, length}), split).crossings.at(0);
        const Tile tile = layOutTile(crossing, split[0]);
        const Exchange exchange = layOutExchange(crossing, tile, 0, 4, localBytes);
        EXPECT_LE(exchange.size, 256) << text;
        EXPECT_EQ(exchange.cut.value().pieceCount, pieces) << text;
        EXPECT_EQ(exchange.cut.value().weights.at(tile.visits[1].lanes.back()), 1) << text;
    }
}

} // namespace
} // namespace fftx::tiled
