#include "products/Workings.h"
#include "products/ProductStore.h"
#include "support/ComputedResults.h"

#include <gmock/gmock.h>

#include <numbers>

namespace fftx {
namespace {

std::complex<double> plainSumAt(const Array& signal, double cycles) {
    std::complex<double> sum;
    for (Index n = 0; n < signal.size(); ++n)
        sum += signal.value({n}) * std::polar(1.0, -2 * std::numbers::pi * cycles * static_cast<double>(n) /
                                                       static_cast<double>(signal.size()));
    return sum;
}

Array derivedFrom(ProductKind kind, const std::vector<Array>& inputs) {
    Product product{std::move(kind)};
    for (const Array& input : inputs)
        product.inputs.push_back({product::Given{input}});
    return ProductStore().answer({product}).values;
}

TEST(Workings, TheWoundSamplesBalanceAtTheTransformsSum) {
    const Array signal = signalOf("noise:complex=1", {21}).values;
    for (const double cycles : {0.0, 3.0, 4.37, -2.5, 30.25}) {
        const Array values = derivedFrom(product::Wound{plainSection({21}, 0), cycles, 4096}, {signal});
        const WoundSignal wound(values);
        EXPECT_LT(std::abs(21.0 * wound.centre - plainSumAt(signal, cycles)), 1e-11);
        ASSERT_EQ(std::ssize(wound.points), 20 * wound.pointsPerSample + 1);
        std::complex<double> sum;
        for (Index n = 0; n < 21; ++n)
            sum += wound.points[n * wound.pointsPerSample];
        EXPECT_LT(std::abs(sum - plainSumAt(signal, cycles)), 1e-11);
    }
}

TEST(Workings, ALongSignalIsThinnedWithoutAnAliasAndWeighedWhole) {
    // Every 50th sample of this tone is 1.
    const Array signal = signalOf("tone:frequency=100", {5000}).values;
    const Array values = derivedFrom(product::Wound{plainSection({5000}, 0), 100, 100}, {signal});
    const WoundSignal wound(values);
    EXPECT_EQ(wound.pointsPerSample, 0);
    EXPECT_EQ(wound.points.size(), 100U);
    EXPECT_NEAR(wound.centre.real(), 0.5, 1e-12);
    EXPECT_GT(std::ranges::count_if(wound.points, [](std::complex<double> point) { return std::abs(point) < 0.5; }),
              15);
}

TEST(Workings, TheWindingFindsTheStrongestBinButTheMean) {
    for (const auto& [generator, cycles] :
         {std::pair("formula(9+cos(2*pi*5*t))", 5), std::pair("tone:frequency=-7,complex=1", -7)}) {
        const Result result = resultOf(signalOf(generator, {32}));
        const Array values = derivedFrom(product::Wound{plainSection({32}, 0)}, {result.input, result.output});
        EXPECT_EQ(WoundSignal(values).cycles, cycles);
    }
}

TEST(Workings, CentresOfMassAreTheSumsAtAnyFrequencies) {
    const Array signal = signalOf("noise", {37}).values;
    const Array centres = derivedFrom(product::Centroids{plainSection({37}, 0), -3.3, 20.2, 48}, {signal});
    ASSERT_EQ(centres.shape(), (Shape{1, 48}));
    for (Index i = 0; i < 48; ++i)
        EXPECT_LT(std::abs(37.0 * centres.value({0, i}) - plainSumAt(signal, -3.3 + 0.5 * static_cast<double>(i))),
                  1e-11);
}

TEST(Workings, PhasorsAddUpToEverySample) {
    for (const bool isComplex : {false, true}) {
        for (const Index length : {1, 15, 16}) {
            const Result result = resultOf(signalOf(isComplex ? "noise:complex=1" : "noise", {length}));
            const Array values =
                derivedFrom(product::Phasors{meaningOf(result), plainSection({length}, 0), 256}, {result.input});
            const PhasorSum sum(values);
            EXPECT_EQ(std::ssize(sum.arrows), isComplex ? length : length / 2 + 1);
            const auto tipAt = [&](double time) {
                std::complex<double> tip;
                for (std::size_t i = 0; i < sum.arrows.size(); ++i)
                    tip += sum.arrows[i] * std::polar(1.0, 2 * std::numbers::pi * sum.cycles[i] * time);
                return tip;
            };
            for (Index n = 0; n < length; ++n) {
                const std::complex<double> tip = tipAt(static_cast<double>(n) / static_cast<double>(length));
                EXPECT_LT(std::abs((isComplex ? tip : tip.real()) - result.input.value({n})), 1e-12);
            }
            EXPECT_LT(std::abs(sum.curve[77] - tipAt(77.0 / static_cast<double>(sum.curve.size() - 1))), 1e-12);
        }
    }
}

TEST(Workings, OfTooManyPhasorsTheLongestStay) {
    const Result result =
        resultOf(signalOf("tone:frequency=1,amplitude=0.1+tone:frequency=4,amplitude=0.5+tone:frequency=9", {32}));
    const Array values = derivedFrom(product::Phasors{meaningOf(result), plainSection({32}, 0), 2}, {result.input});
    EXPECT_THAT(PhasorSum(values).cycles, testing::ElementsAre(4, 9));
    EXPECT_EQ(PhasorSum(values).available, 3);
}

TEST(Workings, EachStageOfButterfliesHoldsTheTransformsOfEverySoManySamples) {
    const Array signal = signalOf("noise:complex=1", {16}).values;
    const std::vector<Index> firstSamples{0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    for (const bool isInverse : {false, true}) {
        const Array values = derivedFrom(product::Butterflies{plainSection({16}, 0), isInverse}, {signal});
        for (Index stage = 0, size = 1; size <= 16; ++stage, size *= 2) {
            for (Index row = 0; row < 16; ++row) {
                const Array part = signal.sliced({{firstSamples[row - row % size], std::nullopt, 16 / size}});
                const auto bin = static_cast<double>(row % size);
                EXPECT_LT(
                    std::abs(complexValuesOf(values)[16 * stage + row] - plainSumAt(part, isInverse ? -bin : bin)),
                    1e-12);
            }
        }
    }
    EXPECT_THROW(derivedFrom(product::Butterflies{plainSection({12}, 0)}, {signalOf("noise", {12}).values}), Error);
}

TEST(Workings, ADrawnCurveIsSampledEvenlyAlongItsLength) {
    const Array rectangle = signalOf("curve(0 0 3 0 3 0 3 1;0 1)", {8}).values;
    const std::vector<std::complex<double>> expected{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {2, 1}, {1, 1}, {0, 1}};
    for (Index n = 0; n < 8; ++n)
        EXPECT_LT(std::abs(rectangle.value({n}) - expected[n]), 1e-15);
    EXPECT_EQ(signalOf("curve(2 5)", {4}).values.value({3}), std::complex(2.0, 5.0));
    EXPECT_EQ(signalOf("curve()", {4}).values.value({3}), 0.0);
}

} // namespace
} // namespace fftx
