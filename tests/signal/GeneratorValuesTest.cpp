#include "core/Layouts.h"
#include "core/Text.h"
#include "signal/Generators.h"

#include <gtest/gtest.h>

#include <numbers>

namespace fftx {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

Array generatedValues(const std::string& spec, const Shape& shape, const std::vector<int>& axes = {}) {
    return generate(parseGenerator(spec), shape, axes, Precision::Double).values;
}

/// The formula takes the last axis as x and the one before as y.
void expectGeneratedFormula(const std::string& spec, const Shape& shape,
                            const std::function<std::complex<double>(double x, double y)>& formula) {
    const Array values = generatedValues(spec, shape);
    Shape at(shape.size(), 0);
    do {
        const std::complex<double> expected = formula(double(at.back()), at.size() > 1 ? double(at.end()[-2]) : 0);
        ASSERT_LT(std::abs(values.value(at) - expected), 1e-12) << spec << " at " << formatShape(at);
    } while (advance(at, shape));
}

double generatedSum(const std::string& spec, const Shape& shape) {
    const Array values = generatedValues(spec, shape).copy(DType::Float64);
    double sum = 0;
    for (const double value : std::span(values.data<double>(), values.size()))
        sum += value;
    return sum;
}

TEST(GeneratorValues, WavesFollowTheirFormulas) {
    expectGeneratedFormula(
        "tones:frequency=10.5,phase=90,frequency2=7,amplitude2=0.25,offset=1", {3001}, [](double x, double) {
            return 1 - std::sin(fullTurn * 10.5 * x / 3001) + 0.25 * std::cos(fullTurn * 7 * x / 3001);
        });
    expectGeneratedFormula("tones:frequency=3,amplitude2=0,complex=1", {64},
                           [](double x, double) { return std::polar(1.0, fullTurn * 3 * x / 64); });
    expectGeneratedFormula("chirp:start=2,stop=20", {100},
                           [](double x, double) { return std::cos(fullTurn * (2 + 9 * x / 100) * x / 100); });
    expectGeneratedFormula("square:frequency=2,duty=0.25", {64},
                           [](double x, double) { return int(x) % 32 < 8 ? 1 : -1; });
    expectGeneratedFormula("sawtooth:frequency=2", {64}, [](double x, double) { return int(x) % 32 / 16.0 - 1; });
    expectGeneratedFormula("grating:frequency=4,angle=90", {32, 16},
                           [](double, double y) { return 0.5 + 0.5 * std::cos(fullTurn * 4 * y / 32); });
}

TEST(GeneratorValues, TermsAreThoseOfTheFourierSeries) {
    expectGeneratedFormula("square:frequency=1,terms=2", {64}, [](double x, double) {
        return 8 / fullTurn * (std::sin(fullTurn * x / 64) + std::sin(3 * fullTurn * x / 64) / 3);
    });
    expectGeneratedFormula("sawtooth:frequency=1,terms=2", {64}, [](double x, double) {
        return -4 / fullTurn * (std::sin(fullTurn * x / 64) + std::sin(2 * fullTurn * x / 64) / 2);
    });
}

TEST(GeneratorValues, ShapesFollowTheirFormulas) {
    const auto squaredRadius = [](double x, double y) { return (x - 16) * (x - 16) + (y - 16) * (y - 16); };
    expectGeneratedFormula("impulse:position=3", {4, 8}, [](double x, double y) { return x == 3 && y == 0; });
    expectGeneratedFormula("pulse:width=5,shift=2", {32}, [](double x, double) { return std::abs(x - 18) <= 2; });
    expectGeneratedFormula("gaussian:sigma=3", {32, 32},
                           [&](double x, double y) { return std::exp(-squaredRadius(x, y) / 18); });
    expectGeneratedFormula("checkerboard:size=4", {32, 32},
                           [](double x, double y) { return (int(x) / 4 + int(y) / 4) % 2 == 0; });
    expectGeneratedFormula("slits:count=2,width=3,spacing=10,height=7", {32, 32}, [](double x, double y) {
        return std::abs(std::abs(x - 16) - 5) <= 1 && std::abs(y - 16) <= 3;
    });
    expectGeneratedFormula("zoneplate:frequency=0.5", {32, 32},
                           [&](double x, double y) { return std::cos(fullTurn * squaredRadius(x, y) / 64); });
}

TEST(GeneratorValues, DiscsAndSpheresHaveTheirAreaAndVolume) {
    EXPECT_NEAR(generatedSum("disc:diameter=40", {64, 64}) / (std::numbers::pi * 400), 1, 1e-3);
    EXPECT_NEAR(generatedSum("disc:diameter=30", {32, 32, 32}) / (std::numbers::pi * 4500), 1, 2e-3);
}

TEST(GeneratorValues, NoiseIsSeededAndUniform) {
    EXPECT_EQ(generatedSum("noise:seed=4", {1000}), generatedSum("noise:seed=4", {1000}));
    EXPECT_NE(generatedSum("noise:seed=4", {1000}), generatedSum("noise:seed=5", {1000}));
    constexpr Index count = 100000;
    const Array noise = generatedValues("noise", {count});
    const double* values = noise.data<double>();
    double power = 0;
    double correlation = 0;
    for (Index i = 0; i < count; ++i) {
        ASSERT_TRUE(values[i] >= -0.5 && values[i] < 0.5);
        power += values[i] * values[i] / count;
        correlation += values[i] * values[(i + 1) % count] / count;
    }
    EXPECT_NEAR(power, 1 / 12.0, 1e-3);
    EXPECT_NEAR(correlation, 0, 1e-3);
}

TEST(GeneratorValues, MembersOfABatchDifferAndTheFirstIsThePlainSignal) {
    const Array batch = generatedValues("tones:frequency=2,amplitude2=0", {16, 2}, {0});
    EXPECT_NEAR(batch.value({1, 0}).real(), std::cos(fullTurn * 2 / 16), 1e-12);
    EXPECT_NEAR(batch.value({1, 1}).real(), std::cos(fullTurn * 3 / 16), 1e-12);
}

TEST(GeneratorValues, EveryGeneratorFillsEveryRank) {
    for (const GeneratorInfo& info : generators()) {
        for (const Shape& shape : {Shape{1}, Shape{33}, Shape{9, 8}, Shape{2, 5, 6, 7}})
            EXPECT_TRUE(std::isfinite(generatedSum(info.name, shape))) << info.name << " " << formatShape(shape);
    }
}

TEST(GeneratorValues, BadRequestsAreRefused) {
    for (const char* spec : {"tune", "tones:pitch=3", "tones:frequency", "slits:count=1.5", "square:terms=99999"})
        EXPECT_THROW(generatedValues(spec, {16}), Error) << spec;
    EXPECT_THROW(generatedValues("noise", {1000000, 1000000}), Error);
}

} // namespace
} // namespace fftx
