#include "backends/tiled/KernelSource.h"
#include "backends/tiled/SplitChoice.h"
#include "bench/Dice.h"
#include "compute/StrictDriver.h"
#include "core/Text.h"
#include "plan/TransformChecks.h"
#include "tiled/SplitCases.h"

#include <fftexplorer/Device.h>
#include <gmock/gmock.h>

#include <numbers>

namespace fftx::tiled {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class TiledKernels : public testing::TestWithParam<SplitCase> {};

TEST_P(TiledKernels, AgreeWithThePlainSums) {
    expectCorrect(GetParam().spec(), GetParam().options());
}

INSTANTIATE_TEST_SUITE_P(, TiledKernels, testing::ValuesIn(splitCases()),
                         [](const auto& info) { return info.param.name; });

/// The splits of a tiny GPU cut even short axes.
void expectRandomSplitsCorrect(std::uint64_t firstSeed, std::uint64_t count) {
    for (std::uint64_t seed = firstSeed; seed < firstSeed + count; ++seed) {
        Dice dice(seed);
        SplitCase drawn{.shape = {1 + dice.below(5)},
                        .kind = dice.pick({Kind::C2C, Kind::R2C, Kind::C2R}),
                        .placement = dice.pick({Placement::OutOfPlace, Placement::InPlace}),
                        .precision = dice.oneIn(4) ? Precision::Double : Precision::Single,
                        .direction = dice.pick({Direction::Forward, Direction::Inverse})};
        const Index rank = 1 + dice.below(3);
        for (Index axis = 0; axis < rank; ++axis)
            drawn.shape.push_back(2 + dice.below(rank == 1 ? 58 : rank == 2 ? 40 : 12));
        drawn.shape.back() *= rank == 1 ? 1 + dice.below(30) : 1;
        const Machine machine{{dice.pick<Index>({8, 32, 64}), dice.pick<Index>({1088, 4096})}, 2};
        const std::vector<Split> splits =
            chooseSplits(packedPass(drawn.kind, drawn.shape, drawn.precision), machine, 6);
        drawn.split = textOf(splits.at(dice.below(std::ssize(splits))));
        SCOPED_TRACE(testing::Message() << "Seed " << seed << ": " << formatShape(drawn.shape) << " as " << drawn);
        expectCorrect(drawn.spec(), drawn.options());
    }
}

TEST(TiledKernel, RandomSplitsAgreeWithThePlainSums) {
    expectRandomSplitsCorrect(1, 5);
}

TEST(LargeTiledKernel, RandomSplitsAgreeWithThePlainSums) {
    expectRandomSplitsCorrect(100, 150);
}

TEST(TiledKernel, ALongToneStaysInItsBin) {
    constexpr Index length = 30000; // Beyond one table of twiddles between the kernels.
    constexpr Index bin = 12347;
    const TransformSpec spec{.shape = {length}};
    const Array tone = Array::zeros(DType::Complex64, {length});
    for (Index j = 0; j < length; ++j)
        tone.data<std::complex<float>>()[j] =
            std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(j * bin % length) / length);
    const Array expected = Array::zeros(DType::Complex128, {length});
    expected.data<std::complex<double>>()[bin] = length;
    EXPECT_TRUE(meetsLimit(Transform(spec, {.tuning = "tiled:15,10/4c/60w+10,20/4c/40w"}).run(tone), expected, spec));
}

TEST(TiledKernel, ANaNStaysInItsOwnRealRow) {
    const TransformSpec spec{{3, 15}, {1}, Kind::R2C};
    const Array rows = seededNoise(DType::Float32, spec.shape);
    const Array expected = directDft(rows, spec);
    rows.data<float>()[0] = std::numeric_limits<float>::quiet_NaN();
    const Array spectra = Transform(spec, {.placement = Placement::InPlace, .tuning = "tiled:5,3/2c/10w"}).run(rows);
    const std::vector<Slice> others{{.start = 1}, {}};
    EXPECT_TRUE(meetsLimit(spectra.sliced(others), expected.sliced(others), spec));
}

TEST(TiledKernel, TakesInnerBatchAxesAndAStridedRealAxisAsTheyAre) {
    EXPECT_EQ(expectCorrect({{3, 10, 7}, {1}, Kind::R2C}, {.backend = Backend::Tiled}), Route::Native);
}

TEST(TiledKernel, ExchangesPartsInTurnOnADeviceWithLittleLocalMemory) {
    listDevices(); // It must keep the true limits for other tests.
    const StrictDriver driver({.kernelItems = 8, .localBytes = 1024});
    expectCorrect({{2, 360}, {1}, Kind::R2C}, {.backend = Backend::Tiled});
}

TEST(TiledKernel, ExchangesATileThatIsLargerThanLocalMemoryInPieces) {
    listDevices();
    const StrictDriver driver({.localBytes = 1024});
    for (const SplitCase& large : std::vector<SplitCase>{
             {"Three pieces", {2, 450}, "5,9,10/1c/45w"},
             {"Mirror images", {2, 720}, "18,20/1c/20w", Kind::R2C, Placement::InPlace},
             {"Backwards", {2, 6, 72}, "6x2,1x18/1c/12w", Kind::C2R, Placement::OutOfPlace, Precision::Double},
             {"A chirp", {1, 127}, "15,18/1c/18w/127p"}}) {
        SCOPED_TRACE(large.name);
        expectCorrect(large.spec(), large.options());
    }
}

TEST(TiledSource, SaysWhatItTransformsAndExchangesOnlyBetweenStages) {
    const auto programOf = [](Kind kind, const Shape& shape, const char* text, Index localBytes) {
        return writeProgram(packedPass(kind, shape), parseSplit(text).value(), localBytes);
    };
    const auto named = [](const char* name) { return testing::Field(&KernelSource::name, name); };
    const ProgramSource direct = programOf(Kind::C2C, {64, 4, 8}, "4x8/64c/64w", 0);
    EXPECT_THAT(direct.kernels, ElementsAre(named("c2c_4x8")));
    EXPECT_THAT(direct.text,
                testing::AllOf(Not(HasSubstr("barrier")), Not(HasSubstr("__local")), Not(HasSubstr("if ("))));
    EXPECT_THAT(programOf(Kind::C2R, {1, 3, 74}, "15,5/1c/5w/37p+3x1/8c/8w", 4096).kernels,
                ElementsAre(named("pass1_c2c_3x1"), named("pass2_c2r_74_chirp")));
    EXPECT_THAT(programOf(Kind::C2C, {1, 256}, "16,16/1c/16w", 4096).text, HasSubstr("__local real2 tile"));
    EXPECT_THAT(programOf(Kind::C2C, {1, 256}, "16,16/1c/16w", 2048).text, HasSubstr("__local real tile"));
}

TEST(TiledSource, RootsAreExactAtQuarterTurns) {
    EXPECT_EQ(rootOfUnity(3, 12), Root(0, -1));
    EXPECT_EQ(rootOfUnity(18, 12), Root(-1, 0));
    EXPECT_LT(std::abs(rootOfUnity(7, 12) - Root(-std::sqrt(0.75L), 0.5L)), 1e-15);
}

} // namespace
} // namespace fftx::tiled
