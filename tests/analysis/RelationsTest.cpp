#include "products/Relations.h"
#include "support/ComputedResults.h"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

namespace fftx {
namespace {

/// White noise in channel 1, and in channel 0 that through a resonator at an eighth of the rate, with noise of its own.
Dataset resonatorChannels(Index length) {
    std::mt19937 random(3);
    std::normal_distribution<double> noise;
    Dataset data = plainDataset(Array::zeros(DType::Float64, {length, 2}));
    data.channelAxis = 1;
    data.axes[0] = {.name = "time", .step = 0.01, .unit = "s"};
    std::array<double, 2> earlier{};
    for (Index n = 0; n < length; ++n) {
        const double input = data.values.at<double>({n, 1}) = noise(random);
        earlier = {input + 0.9 * std::numbers::sqrt2 * earlier[0] - 0.81 * earlier[1], earlier[0]};
        data.values.at<double>({n, 0}) = earlier[0] + 0.5 * noise(random);
    }
    return data;
}

TEST(Relations, AreThoseOfDirectSumsFromTheOutputOrFromTheSamples) {
    constexpr Index segment = 16;
    constexpr Index segments = 9;
    const Dataset data = resonatorChannels(83);
    Result result = resultOf(data, {{"segment", "16"}, {"window", "hann"}, {"norm", "ortho"}});
    for (const bool hasOutput : {true, false}) {
        result.output = hasOutput ? result.output : Array();
        const Array sums = crossSums(result, 1);
        for (Index bin = 0; bin <= segment / 2; ++bin) {
            std::complex<double> cross;
            std::array<double, 2> powers{};
            for (Index first = 0; first < segments * segment / 2; first += segment / 2) {
                std::array<std::complex<double>, 2> bins{};
                for (Index i = 0; i < 2 * segment; ++i) {
                    const Index n = i / 2;
                    const double turn = std::numbers::pi * static_cast<double>(n) / segment;
                    bins[i % 2] += data.values.value({first + n, i % 2}) * std::pow(std::sin(turn), 2) *
                                   std::polar(1.0, -2 * turn * static_cast<double>(bin));
                }
                cross += std::conj(bins[1]) * bins[0];
                powers = {powers[0] + std::norm(bins[0]), powers[1] + std::norm(bins[1])};
            }
            const double density = (bin % (segment / 2) == 0 ? 1 : 2) * 0.01 / (0.375 * segment) / segments;
            const auto at = [&](Scale scale) { return relatedBins(result, sums, scale).value({0, bin, 0}); };
            EXPECT_NEAR(std::abs(at(Scale::Cross) - cross * density), 0, 1e-13);
            EXPECT_NEAR(std::abs(at(Scale::Transfer) - cross / powers[1]), 0, 1e-12);
            EXPECT_NEAR(std::abs(at(Scale::Coherence) - std::norm(cross) / powers[0] / powers[1]), 0, 1e-12);
        }
    }
}

TEST(Relations, AResonanceIsTheOnlyPeak) {
    const Result result = resultOf(resonatorChannels(30000), {{"segment", "256"}, {"window", "hann"}});
    const std::vector<MeasuredPeak> peaks = relatedPeaks(result, crossSums(result, 1), {Scale::Transfer, 1}, 5);
    ASSERT_EQ(peaks.size(), 1U);
    const std::complex<double> delay = std::polar(1.0, -std::numbers::pi / 4);
    EXPECT_NEAR(peaks[0].frequency[0], 12.5, 0.6);
    EXPECT_NEAR(peaks[0].value, 1 / std::abs(1.0 - 0.9 * std::numbers::sqrt2 * delay + 0.81 * delay * delay), 0.3);
}

TEST(Relations, IncoherentBinsAddNoTurnsToThePhase) {
    const std::vector<double> radians{0, 2.5, 5, 6.5, 8.5, 11, 13.5, 9.5, 12};
    std::vector<std::complex<double>> bins(radians.size());
    std::ranges::transform(radians, bins.begin(), [](double angle) { return std::polar(1.0, angle); });
    const std::vector<double> coherence{0, 0, 0, 1, 1, 0, 0, 1, 1};
    const Array phases = unwrappedWhereCoherent(Array::wrap(bins.data(), {9}), Array::wrap(coherence.data(), {9}),
                                                plainSection({9}, 0), 0.5, 1);
    for (const Index bin : {3, 4, 7, 8})
        EXPECT_NEAR(phases.value({0, bin}).real(), radians[bin] - 2 * std::numbers::pi, 1e-12);
}

TEST(Relations, ThereIsNoGainWhereTheReferenceIsSilent) {
    const Result result = resultOf(resonatorChannels(64), {{"detrend", "mean"}});
    const Array gains = relatedBins(result, crossSums(result, 1), Scale::Transfer);
    EXPECT_TRUE(std::isnan(gains.value({0, 0}).real()));
    EXPECT_TRUE(std::isfinite(gains.value({1, 0}).real()));
}

} // namespace
} // namespace fftx
