#include "core/Layouts.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "plan/TransformChecks.h"

#include <numbers>

// One suite for every library. Lengths are short and shared, as each distinct plan takes seconds on a CPU device.
namespace fftx {
namespace {

class EveryBackend : public testing::TestWithParam<Backend> {
protected:
    void SetUp() override { FFTX_SKIP_WITHOUT(GetParam()); }

    TransformOptions options{.backend = GetParam()};
};
class LargeEveryBackend : public EveryBackend {};

TEST_P(EveryBackend, PutsAToneInItsOwnBin) {
    const TransformSpec spec{.shape = {8}};
    const Array tone = Array::zeros(DType::Complex64, {8});
    for (Index j = 0; j < 8; ++j)
        tone.data<std::complex<float>>()[j] = std::polar(1.0, 2 * std::numbers::pi * 3 * static_cast<double>(j) / 8);
    const Array expected = Array::zeros(DType::Complex128, {8});
    expected.data<std::complex<double>>()[3] = 8;
    Transform transform(spec, options);
    EXPECT_TRUE(meetsLimit(transform.run(tone), expected, spec));
}

TEST_P(EveryBackend, TakesEveryElementTypeInBothPrecisions) {
    const auto expectCorrectFrom = [this]<class Element>(Element) {
        std::array<Element, 8> values{3, 1, 4, 1, 5, 9, 2, 6};
        if constexpr (!std::is_arithmetic_v<Element>)
            values[2].imag(-7);
        const Array input = Array::wrap(values.data(), {8});
        SCOPED_TRACE(nameOf(input.dtype()));
        for (const Precision precision : {Precision::Single, Precision::Double})
            expectCorrect({.shape = {8}, .precision = precision}, options, input);
    };
    std::apply([&](auto... elements) { (expectCorrectFrom(elements), ...); }, ElementTypes());
}

TEST_P(EveryBackend, HalvesTheLastListedAxisInPlace) {
    options.placement = Placement::InPlace;
    expectCorrect({.shape = {3, 4, 5}, .axes = {-1, 1}, .kind = Kind::R2C}, options);
}

TEST_P(EveryBackend, GivesNumPysAnswerToASpectrumThatIsNotHermitian) {
    expectCorrect({.shape = {4, 6}, .kind = Kind::C2R, .precision = Precision::Double, .norm = Norm::Ortho}, options);
}

TEST_P(EveryBackend, IgnoresLargeImaginaryPartsOfTheFirstAndMiddleBins) {
    const TransformSpec spec{.shape = {34}, .kind = Kind::C2R};
    const Array spectrum = seededNoise(DType::Complex64, spec.inputShape());
    for (const Index bin : {0, 17})
        spectrum.data<std::complex<float>>()[bin].imag(1e6F);
    expectCorrect(spec, options, spectrum);
}

TEST_P(EveryBackend, IgnoresImaginaryPartsThereThatAreNoNumbers) {
    const TransformSpec spec{.shape = {34}, .kind = Kind::C2R};
    const Array spectrum = seededNoise(DType::Complex64, spec.inputShape());
    const Array expected = directDft(spectrum, spec);
    spectrum.data<std::complex<float>>()[0].imag(std::numeric_limits<float>::quiet_NaN());
    spectrum.data<std::complex<float>>()[17].imag(std::numeric_limits<float>::infinity());
    EXPECT_TRUE(meetsLimit(Transform(spec, options).run(spectrum), expected, spec, true));
}

TEST_P(EveryBackend, TakesAPrimeLength) {
    expectCorrect({.shape = {2, 17}, .axes = {1}, .direction = Direction::Inverse}, options);
}

// Over a whole batch, a few bad rows would go unseen.
TEST_P(EveryBackend, KeepsEachRowOf11Or13PointsWithinTheLimit) {
    for (const Index length : {11, 13}) {
        const TransformSpec spec{.shape = {2001, length}, .axes = {1}, .kind = Kind::R2C};
        const Array input = seededNoise(spec.inputType(), spec.shape);
        const Array expected = directDft(input, spec);
        const Array output = Transform(spec, options).run(input);
        int rowsOverLimit = 0;
        for (Index row = 0; row < spec.shape[0]; ++row)
            rowsOverLimit +=
                meetsLimit(output.sliced({{row, row + 1}}), expected.sliced({{row, row + 1}}), spec) ? 0 : 1;
        EXPECT_EQ(rowsOverLimit, 0) << length << " points";
    }
}

TEST_P(EveryBackend, ReadsAReversedViewAndSparesTheOutputsNeighbours) {
    const TransformSpec spec{.shape = {8}};
    const Array input = seededNoise(DType::Complex64, {17}).sliced({{15, 0, -2}});
    const Array whole = seededNoise(DType::Complex64, {25}, 2);
    const Array expected = whole.copy(DType::ComplexLongDouble);
    directDft(input, spec).copyTo(expected.sliced({{1, {}, 3}}));
    Transform(spec, options).run(input, whole.sliced({{1, {}, 3}}));
    EXPECT_TRUE(meetsLimit(whole, expected, spec));
    EXPECT_EQ(relativeError(whole.sliced({{0, {}, 3}}), expected.sliced({{0, {}, 3}})), 0);
}

TEST_P(EveryBackend, StreamsABatchBeyondItsMemory) {
    options.memoryLimitBytes = 2000;
    EXPECT_EQ(expectCorrect({.shape = {101, 8}, .axes = {1}}, options), Route::Streamed);
    options.memoryLimitBytes = 16;
    EXPECT_EQ(errorCodeOf([&] { expectCorrect({.shape = {8}}, options); }), ErrorCode::TooLarge);
}

TEST_P(EveryBackend, LeavesOnePointAsItIs) {
    for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R})
        expectCorrect({.shape = {1}, .kind = kind}, options);
}

TEST_P(LargeEveryBackend, RunsEveryKindInEveryLayout) {
    for (int choice = 0; choice < 3 * 32; ++choice) {
        const auto bit = [&](int place) { return (choice >> place & 1) != 0; };
        const TransformSpec spec{.shape = {3, 10, 15},
                                 .axes = {1, 2},
                                 .kind = static_cast<Kind>(choice / 32),
                                 .direction = bit(0) ? Direction::Inverse : Direction::Forward,
                                 .precision = bit(1) ? Precision::Double : Precision::Single,
                                 .norm = static_cast<Norm>(choice % 3)};
        options.placement = bit(2) ? Placement::InPlace : Placement::OutOfPlace;
        options.complexFormat = bit(3) ? ComplexFormat::Planar : ComplexFormat::Interleaved;
        expectCorrect(spec, options, seededNoise(spec.inputType(), spec.inputShape(), 1, bit(4) ? Order::F : Order::C));
    }
}

TEST_P(LargeEveryBackend, TakesAwkwardRealSizes) {
    expectCorrect({.shape = {309}, .kind = Kind::R2C, .precision = Precision::Double}, options);
    expectCorrect({.shape = {799, 1201}, .kind = Kind::R2C}, options);
    expectCorrect({.shape = {25, 43, 73}, .kind = Kind::C2R}, options);
    expectCorrect({.shape = {2, 4099, 10, 3}, .axes = {1, 2, 3}, .precision = Precision::Double}, options);
}

void expectANaNStaysInItsTransform(const TransformOptions& options, const Shape& shape, int batchAxis) {
    for (const Kind kind : {Kind::R2C, Kind::C2R}) {
        TransformSpec spec{.shape = shape, .axes = normalizedAxes({}, static_cast<int>(shape.size())), .kind = kind};
        std::erase(spec.axes, batchAxis);
        SCOPED_TRACE(describeTransform(spec) + " " + nameOf(kind));
        std::vector<Slice> odd(batchAxis + 1), even(batchAxis + 1);
        odd.back() = {1, {}, 2};
        even.back() = {0, {}, 2};
        const Array input = seededNoise(spec.inputType(), spec.inputShape());
        const Array expected = expectedTransform(input, spec).sliced(odd);
        const float nan = std::numeric_limits<float>::quiet_NaN();
        const Array spoilt = input.sliced(even);
        Array::wrap(&nan, {1}).viewed({spoilt.shape(), Shape(shape.size())}).copyTo(spoilt);
        EXPECT_TRUE(meetsLimit(Transform(spec, options).run(input).sliced(odd), expected, spec));
    }
}

TEST_P(EveryBackend, ANaNStaysInItsOwnTransformOfARealBatch) {
    expectANaNStaysInItsTransform(options, {2, 9}, 0);
    expectANaNStaysInItsTransform(options, {3, 2, 9}, 0);
}

TEST_P(LargeEveryBackend, ANaNStaysInItsOwnTransformWhateverTheRows) {
    for (const Shape& shape :
         std::vector<Shape>{{4, 3, 8}, {3, 6, 15}, {3, 2, 3, 8}, {3, 3, 2, 9}, {3, 64, 256}, {3, 2, 8192}})
        expectANaNStaysInItsTransform(options, shape, 0);
    expectANaNStaysInItsTransform(options, {4, 2, 8}, 1);
}

const auto allLibraries =
    testing::Values(Backend::ClFft, Backend::Fftw, Backend::VkFft, Backend::CuFft, Backend::Direct, Backend::Tiled);
std::string libraryTestName(const testing::TestParamInfo<Backend>& info) {
    return nameOf(info.param);
}
INSTANTIATE_TEST_SUITE_P(, EveryBackend, allLibraries, libraryTestName);
INSTANTIATE_TEST_SUITE_P(, LargeEveryBackend, allLibraries, libraryTestName);

TEST(Fftw, BlockedColumnsMatchTheUnblockedTransform) {
    for (const Kind kind : {Kind::C2C, Kind::R2C, Kind::C2R}) {
        const TransformSpec spec{.shape = {60, 64, 70}, .kind = kind};
        const Array input = seededNoise(spec.inputType(), spec.inputShape());
        TransformSpec extended = spec;
        extended.precision = Precision::Extended; // Never blocked, and checked against plain sums elsewhere.
        const Array expected = Transform(extended, {.backend = Backend::Fftw}).run(input);
        for (const Placement placement : {Placement::OutOfPlace, Placement::InPlace}) {
            Transform blocked(spec, {.backend = Backend::Fftw, .placement = placement});
            EXPECT_TRUE(meetsLimit(blocked.run(input), expected, spec));
        }
    }
}

TEST(Fftw, OnePlanServesArraysOfEveryAlignment) {
    const TransformSpec spec{.shape = {64}, .kind = Kind::R2C};
    const Array samples = seededNoise(DType::Float32, {80});
    Transform transform(spec, {.backend = Backend::Fftw});
    for (Index start = 0; start < 16; ++start) {
        const Array input = samples.sliced({{start, start + 64}});
        EXPECT_TRUE(meetsLimit(transform.run(input), directDft(input, spec), spec)) << start;
    }
}

TEST(VkFft, TwiddlesBetweenItsButterfliesOf11And13) {
    if (const std::string problem = whyUnavailable(Backend::VkFft); !problem.empty())
        GTEST_SKIP() << problem;
    expectCorrect({.shape = {143}, .direction = Direction::Inverse, .precision = Precision::Double},
                  {.backend = Backend::VkFft});
}

TEST(Transform, NamesALackOfMemoryAsSuch) {
    EXPECT_EQ(errorCodeOf([] {
                  Transform({.shape = {1 << 22, 1 << 22}, .axes = {1}}, {.backend = Backend::Auto});
              }),
              ErrorCode::TooLarge);
    Transform cramped({.shape = {4096}}, {.backend = Backend::Auto, .memoryLimitBytes = 1000});
    EXPECT_EQ(errorCodeOf([&] { cramped.run(seededNoise(DType::Complex64, {4096})); }), ErrorCode::TooLarge);
}

TEST(Transform, RefusesMalformedRequests) {
    const TransformOptions fftw{.backend = Backend::Fftw};
    const Array values = seededNoise(DType::Complex64, {4, 4});
    EXPECT_EQ(errorCodeOf([&] { Transform({.shape = {4, 4}, .axes = {1, -1}}, fftw); }), ErrorCode::Usage);
    EXPECT_EQ(errorCodeOf([&] { Transform({.shape = {4, 4}, .axes = {2}}, fftw); }), ErrorCode::Usage);
    EXPECT_EQ(errorCodeOf([&] { Transform({.shape = {4, 0}}, fftw); }), ErrorCode::Usage);
    EXPECT_EQ(errorCodeOf([&] { Transform({.shape = {4, 5}}, fftw).run(values); }), ErrorCode::Usage);
    EXPECT_EQ(errorCodeOf([&] {
                  Transform({.shape = {4, 4}, .kind = Kind::R2C}, fftw).run(values);
              }),
              ErrorCode::Usage);
}

} // namespace
} // namespace fftx
