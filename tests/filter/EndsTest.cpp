#include "FilterCases.h"

#include <numbers>
#include <numeric>

namespace fftx {
namespace {

using SignalAt = std::function<double(double n)>;

SignalAt toneOfCycles(double cycles, double length = 500) {
    return [=](double n) { return std::sin(2 * std::numbers::pi * cycles * n / length + 0.7); };
}

double risingRamp(double n) {
    return 20 + 0.12 * n;
}

/// The sum of the parts, over 500 samples.
Array lineOfParts(const std::vector<SignalAt>& parts) {
    return tabulated({500},
                     [&](const Shape& at) {
                         double sum = 0;
                         for (const SignalAt& part : parts)
                             sum += part(double(at[0]));
                         return sum;
                     })
        .copy(DType::Float64);
}

double largestMiss(const Array& actual, const Array& expected) {
    double largest = 0;
    Shape at(actual.rank());
    do {
        const double miss = std::abs(actual.value(at) - expected.value(at));
        largest = miss <= largest ? largest : std::isnan(miss) ? HUGE_VAL : miss;
    } while (advance(at, actual.shape()));
    return largest;
}

class EndsTest : public FilterCases {
protected:
    Array extended(const Array& values, SettingTexts texts) {
        texts.emplace_back("boundary", "extend");
        return filtered(values, texts);
    }
};

TEST_P(EndsTest, ARampPassesAtTheGainOfZeroFrequency) {
    const Array ramp = lineOfParts({risingRamp});
    for (const std::string cutoff : {"0.001", "0.02"}) {
        EXPECT_LT(largestMiss(extended(ramp, {{"lowpass", cutoff}}), ramp), 1e-6);
        EXPECT_LT(largestMiss(extended(ramp, {{"highpass", cutoff}}), lineOfParts({})), 1e-6);
    }
    EXPECT_NEAR(filtered(ramp, {{"lowpass", "0.02"}, {"boundary", "wrap"}}).value({0}).real(), 50, 2);
}

TEST_P(EndsTest, TonesAreKeptOrRemovedUpToTheEnds) {
    for (const double broken : {0.0, 0.4}) {
        const SignalAt slow = toneOfCycles(7 + broken);
        const SignalAt hum = toneOfCycles(60 + broken);
        const Array all = lineOfParts({risingRamp, slow, hum});
        EXPECT_LT(largestMiss(extended(all, {{"lowpass", "0.06"}}), lineOfParts({risingRamp, slow})), 0.01);
        EXPECT_LT(largestMiss(extended(all, {{"highpass", "0.06"}}), lineOfParts({hum})), 0.01);
        EXPECT_LT(largestMiss(extended(all, {{"notch", "0.12,0.02"}}), lineOfParts({risingRamp, slow})), 0.01);
        const Array painted = extended(all, {{"strokes", "block,0.01,0:0.12"}});
        EXPECT_LT(largestMiss(painted, lineOfParts({risingRamp, slow})), 0.01);
    }
    const Array whole = lineOfParts({toneOfCycles(7), toneOfCycles(9)});
    EXPECT_LT(largestMiss(extended(whole, {{"lowpass", "0.016"}}), lineOfParts({toneOfCycles(7)})), 1e-6);
}

TEST_P(EndsTest, NoiseAndSpikesAtTheEndsAreSmoothedLikeAnyOther) {
    const Array noise = seededNoise(DType::Float64, {500});
    const SignalAt hiss = [&](double n) { return noise.value({Index(n)}).real(); };
    const SettingTexts lowpass{{"lowpass", "0.02"}};
    const double usual = largestMiss(filtered(noise, lowpass), lineOfParts({}));
    EXPECT_LT(largestMiss(extended(lineOfParts({risingRamp, hiss}), lowpass), lineOfParts({risingRamp})), 1.3 * usual);
    // Such a filter leaves 4% of a spike.
    const SignalAt spikes = [](double n) { return n == 0 ? -1 : n == 499 ? 1 : 0; };
    EXPECT_LT(largestMiss(extended(lineOfParts({risingRamp, spikes}), lowpass), lineOfParts({risingRamp})), 0.05);
}

TEST_P(EndsTest, VerySmoothDataDoesNotExplode) {
    const Array noise = seededNoise(DType::Float64, {900});
    std::vector<double> smooth(noise.data<double>(), noise.data<double>() + noise.size());
    for (int pass = 0; pass < 12; ++pass)
        std::partial_sum(smooth.begin(), smooth.end(), smooth.begin(),
                         [](double a, double b) { return 0.8 * a + 0.2 * b; });
    const Array data = lineOfParts({[&](double n) { return smooth[400 + std::size_t(n)]; }});
    EXPECT_LT(relativeError(extended(data, {{"lowpass", "0.1"}}), data), 1e-3);
}

TEST_P(EndsTest, ComplexTonesGoOnToo) {
    const auto tones = [](double other) {
        return tabulated({200}, [=](const Shape& at) {
            const auto n = double(at[0]);
            return std::complex(0.01 * n, -0.02 * n) + std::polar(1.0, 0.83 * n) + std::polar(other, -0.83 * n);
        });
    };
    EXPECT_LT(largestMiss(extended(tones(1), {{"notch", "-0.132,0.06"}}), tones(0)), 0.01);
}

TEST_P(EndsTest, PlanesVolumesAndBatchesKeepTheirSlopes) {
    // The slope along the first axis carries a ripple along the last, which must go.
    const auto slopes = [](const Shape& shape, double ripple) {
        return tabulated(shape,
                         [=](const Shape& at) {
                             double product = 1;
                             for (std::size_t axis = 0; axis < at.size(); ++axis)
                                 product *= 1 + double(at[axis]) * 0.05 * double(axis + 1);
                             return product + ripple * double(at[0]) * toneOfCycles(1, 4)(double(at.back()));
                         })
            .copy(DType::Float64);
    };
    const std::pair<Shape, std::string> cases[] = {
        {{27, 32}, "0,1"}, {{12, 15, 32}, "0,1,2"}, {{3, 27, 32}, "1,2"}, {{70, 32}, "1"}};
    for (const auto& [shape, axes] : cases) {
        EXPECT_LT(largestMiss(extended(slopes(shape, 0), {{"lowpass", "0.1"}, {"axes", axes}}), slopes(shape, 0)),
                  1e-6);
        const Array rippled = extended(slopes(shape, 0.02), {{"lowpass", "0.1"}, {"axes", axes}});
        EXPECT_LT(largestMiss(rippled, slopes(shape, 0)), 0.02) << axes;
    }
}

TEST_P(EndsTest, AnEmptyMaskChangesNothingAtAnySize) {
    for (const Shape& shape : {Shape{1}, Shape{2}, Shape{5}, Shape{2, 3}, Shape{2, 4, 7}}) {
        for (const DType dtype : {DType::Float64, DType::Complex128}) {
            const Array data = seededNoise(dtype, shape);
            EXPECT_LT(largestMiss(extended(data, {}), data), 1e-12);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Filter, EndsTest, testing::Values(Backend::Fftw, Backend::Direct), filterCaseName);

} // namespace
} // namespace fftx
