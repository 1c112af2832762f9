#include "backends/tiled/SplitChoice.h"
#include "backends/tiled/Suitability.h"
#include "bench/Dice.h"
#include "core/Text.h"
#include "tiled/SplitCases.h"

#include <gmock/gmock.h>

namespace fftx::tiled {
namespace {

const Machine largeGpu{{1024, 48 * Index{1024}}, 132};

Split favourite(Kind kind, const Shape& shape, Precision precision = Precision::Single) {
    return chooseSplits(packedPass(kind, shape, precision), largeGpu, 1).at(0);
}

TEST(TiledSplitText, NamesTheSlowestAxisFirst) {
    const Split split = parseSplit("16,2x4/1c/64w+8x1,10x1/4c/32w/37p").value();
    EXPECT_THAT(split, testing::ElementsAre(TileShape{{{16, 1, 1}, {4, 2, 1}}, 1, 64},
                                            TileShape{{{1, 8, 1}, {1, 10, 1}}, 4, 32, 37}));
    EXPECT_EQ(textOf(split), "1x16,2x4/1c/64w+8x1,10x1/4c/32w/37p");
    EXPECT_TRUE(divisionOf(split, {64, 74, 1}, false));
    EXPECT_TRUE(divisionOf(split, {128, 74, 1}, true).value().packs);
    EXPECT_FALSE(divisionOf(split, {128, 74, 1}, false));
    EXPECT_FALSE(divisionOf(split, {74, 64, 1}, false));
}

TEST(TiledSplitText, RefusesWhatCouldNotBeCompiled) {
    for (const char* text : {"",
                             "+",
                             "16",
                             "16/1c",
                             "16/0c/1w",
                             "16/1c/-1w",
                             "16/1w/1c",
                             "16,/1c/1w",
                             "/1c/1w",
                             "0/1c/1w",
                             "37/1c/1w",
                             "128/1c/2w",
                             "2x2x2x2/1c/1w",
                             "16,16/1c/1w",
                             "32,32,32/1c/1024w",
                             "4,8/1c/8w/37p",
                             "8x2,8/1c/8w/37p",
                             "16/1c/1w/1p",
                             "99999999999999999999/1c/1w",
                             "16/1c/1w+",
                             "16/1c/1w; x"})
        EXPECT_FALSE(parseSplit(text)) << text;
}

TEST(TiledChoice, TakesOneKernelWhereATransformFitsATile) {
    EXPECT_EQ(favourite(Kind::C2C, {16384, 4096}).size(), 1);
    EXPECT_EQ(favourite(Kind::C2C, {4000, 128, 128}).size(), 1) << "Though it does not fit local memory";
    EXPECT_EQ(favourite(Kind::R2C, {4000, 64, 120}).size(), 1);
    EXPECT_EQ(favourite(Kind::C2R, {4000, 16, 20, 24}, Precision::Double).size(), 1);
    EXPECT_EQ(favourite(Kind::C2C, {16384, 1009}).at(0).chirped, 1009);
}

TEST(TiledChoice, CrossesMemoryTwiceForVolumesAndFrames) {
    for (const Shape& shape : {Shape{24, 96, 96, 96}, {8, 256, 256, 256}, {8, 1080, 1920}, {64, 500000}}) {
        const Split split = favourite(Kind::R2C, shape);
        ASSERT_EQ(split.size(), 2) << formatShape(shape);
        EXPECT_GE(split[1].columns, 8) << "Narrower tiles waste sectors: " << textOf(split);
    }
}

TEST(TiledChoice, TakesThreeKernelsWhereTwoWouldBeTooNarrow) {
    EXPECT_EQ(favourite(Kind::C2C, {1, Index{1} << 26}).size(), 3);
}

TEST(TiledChoice, CostsNarrowTilesAndExtraStagesMore) {
    const Pass pass = packedPass(Kind::C2C, {64, 256, 4096});
    const auto costOfSecond = [&](const std::string& text) {
        const Split split = parseSplit("16,16,16/1c/256w+" + text).value();
        return costOf(itineraryOf(pass, split).crossings[1], split[1], largeGpu);
    };
    EXPECT_GT(costOfSecond("16x1,16x1/2c/32w"), 1.3 * costOfSecond("16x1,16x1/16c/256w"));
    EXPECT_GT(costOfSecond("2x1,2x1,2x1,2x1,4x1,4x1/16c/256w"), costOfSecond("16x1,16x1/16c/256w"));
}

TEST(TiledSplit, IsRefusedWithItsCause) {
    const auto problemOf = [](const char* text, Kind kind, const Shape& shape, GroupLimits limits = largeGpu.limits) {
        try {
            requireSuitable(parseSplit(text).value(), packedPass(kind, shape), limits);
            return std::string();
        } catch (const Error& error) {
            return error.problem();
        }
    };
    using testing::HasSubstr;
    EXPECT_EQ(problemOf("5,11/1c/5w/37p", Kind::R2C, {1, 37}), "");
    EXPECT_THAT(problemOf("6,9/1c/6w/37p", Kind::R2C, {1, 37}), HasSubstr("54 points, where this transform needs 55"));
    EXPECT_THAT(problemOf("8,9/1c/8w/37p", Kind::C2C, {1, 37}), HasSubstr("needs 73"));
    EXPECT_THAT(problemOf("8,9/1c/8w/37p", Kind::R2C, {1, 74}), HasSubstr("needs 73")) << "Pairs have a whole spectrum";
    EXPECT_THAT(problemOf("32,16,32/1c/256w", Kind::R2C, {1, 32768}), HasSubstr("more than 64 values"));
    EXPECT_THAT(problemOf("16,16/8c/128w", Kind::C2C, {8, 256}, {64, 32768}), HasSubstr("than the device's 64"));
    EXPECT_THAT(problemOf("16,16/8c/128w", Kind::C2C, {8, 256}, {256, 2048}), HasSubstr("local memory"));
    EXPECT_THAT(problemOf("3x4/1c/1w+2x1/1c/1w", Kind::C2C, {1, 4, 6}),
                testing::ContainsRegex("6x4 complex .* 4x6 complex .* order in memory"));
}

TEST(TiledChoice, KeepsWithinAnyLimits) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Dice dice(seed);
        Shape shape{1 + dice.below(50)};
        for (Index rank = 1 + dice.below(3); rank > 0; --rank)
            shape.push_back(dice.pick<Index>({2, 3, 16, 26, 31, 77, 100, 243, 512}));
        const Pass pass = packedPass(dice.pick({Kind::C2C, Kind::R2C, Kind::C2R}), shape,
                                     dice.pick({Precision::Single, Precision::Double}));
        const Machine machine{{dice.pick<Index>({1, 16, 256}), dice.pick<Index>({0, 1024, 32768})}, 8, dice.oneIn(3)};
        const std::vector<Split> splits = chooseSplits(pass, machine, 2);
        ASSERT_FALSE(splits.empty()) << "Seed " << seed;
        for (const Split& split : splits) {
            EXPECT_NO_THROW(requireSuitable(split, pass, machine.limits)) << "Seed " << seed;
            EXPECT_EQ(parseSplit(textOf(split)), split) << "Seed " << seed;
        }
    }
}

} // namespace
} // namespace fftx::tiled
