#include "products/Distortion.h"
#include "products/BandPower.h"
#include "support/ComputedResults.h"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

namespace fftx {
namespace {

constexpr Index distortedLength = 4096;

/// A unit sine on an offset, with its second harmonic at -60 dB, its third at -70 dB, and noise at -77 dB.
std::vector<double> distortedTone(double cycles, double driftInBins = 0) {
    std::mt19937 random(7);
    std::normal_distribution<double> noise(0, 1e-4);
    std::vector<double> samples(distortedLength);
    for (Index n = 0; n < distortedLength; ++n) {
        const double time = static_cast<double>(n) / distortedLength - 0.5;
        const double phase = 2 * std::numbers::pi * (cycles + driftInBins * time / 2) * time + 0.7;
        samples[n] = 0.3 + std::sin(phase) + 1e-3 * std::sin(2 * phase + 2) +
                     std::sqrt(1e-7) * std::sin(3 * phase + 3) + noise(random);
    }
    return samples;
}

template <class Value>
Result resultOfSamples(const std::vector<Value>& samples, const SettingTexts& texts = {}) {
    return resultOf(plainDataset(Array::wrap(samples.data(), {std::ssize(samples)}).copy(dtypeOf<Value>())), texts);
}

template <class Value>
MeasuredDistortion distortionOfSamples(const std::vector<Value>& samples, const SettingTexts& texts = {}) {
    const Result result = resultOfSamples(samples, texts);
    return measuredDistortion(result, Shape(result.resolved.spec.shape.size()));
}

void expectMadeDistortion(const MeasuredDistortion& distortion, double cycles) {
    SCOPED_TRACE(cycles);
    ASSERT_EQ(distortion.problem(), "");
    EXPECT_NEAR(distortion.powers.lines[0].frequency * distortedLength, cycles, 0.01);
    EXPECT_NEAR(distortion.thd(), 10 * std::log10(1.1e-6), 0.15);
    EXPECT_NEAR(distortion.snr(), -10 * std::log10(2e-8), 0.6);
    EXPECT_NEAR(distortion.sinad(), -10 * std::log10(1.1e-6 + 2e-8), 0.15);
    EXPECT_NEAR(distortion.sfdr(), 60, 0.15);
}

double powerInBand(const Result& result, double low, double high) {
    return bandPowers(result, binPowersOf(result, result.output), low, high).front();
}

TEST(Distortion, IsRightFromNearDcToNearNyquistWhereHarmonicsAlias) {
    for (const double cycles : {1.3, 2.5, 10.2, 202.3, 256.0, 1500.7, 2040.2, 2046.5})
        expectMadeDistortion(distortionOfSamples(distortedTone(cycles)), cycles);
}

TEST(Distortion, DoesNotDependOnWhatIsShown) {
    const std::vector<double> samples = distortedTone(202.3);
    const double plain = distortionOfSamples(samples).sinad();
    EXPECT_EQ(distortionOfSamples(samples, {{"window", "hann"}, {"detrend", "mean"}}).sinad(), plain);
    EXPECT_EQ(distortionOfSamples(samples, {{"segment", "256"}, {"pad", "300"}, {"precision", "single"}}).sinad(),
              plain);
}

TEST(Distortion, AnIdealConverterHasItsOwnNumberOfBits) {
    for (const int bits : {8, 12, 16, 24}) {
        std::vector<std::int32_t> counts(8192);
        for (std::size_t n = 0; n < counts.size(); ++n)
            counts[n] = static_cast<std::int32_t>(
                std::lround(((1 << (bits - 1)) - 1) * std::sin(0.2332518 * static_cast<double>(n))));
        EXPECT_NEAR(distortionOfSamples(counts).enob(), bits, 0.06);
    }
}

TEST(Distortion, TheSkirtOfADriftingToneIsNoNoise) {
    for (const double drift : {0.05, 1.0, 8.0}) {
        const MeasuredDistortion distortion = distortionOfSamples(distortedTone(202.3, drift));
        expectMadeDistortion(distortion, 202.3);
        EXPECT_TRUE(distortion.powers.drifts);
    }
}

TEST(Distortion, HarmonicsThatCoincideCountOnce) {
    // At a fifth of the rate, the third lands on the second, and the fourth and sixth on the fundamental.
    std::vector<double> samples(1000);
    for (std::size_t n = 0; n < samples.size(); ++n) {
        const double phase = 0.4 * std::numbers::pi * static_cast<double>(n);
        samples[n] = std::sin(phase) + 0.01 * std::sin(2 * phase);
    }
    const MeasuredDistortion distortion = distortionOfSamples(samples);
    EXPECT_NEAR(distortion.thd(), -40, 1e-4);
    EXPECT_THAT(distortion.remarks(), testing::Contains("H4 is hidden by the fundamental"));
}

TEST(Distortion, ASpurCountsAsNoiseAndLimitsTheRange) {
    std::vector<double> samples = distortedTone(202.3);
    for (Index n = 0; n < distortedLength; ++n)
        samples[n] += 0.01 * std::sin(2 * std::numbers::pi * 210.6 * static_cast<double>(n) / distortedLength);
    const MeasuredDistortion distortion = distortionOfSamples(samples);
    EXPECT_NEAR(distortion.snr(), 40, 0.1);
    EXPECT_NEAR(distortion.sfdr(), 40, 0.1);
    EXPECT_NEAR(distortion.thd(), 10 * std::log10(1.1e-6), 0.15);
}

TEST(Distortion, AComplexToneHasHarmonicsOnBothSidesAndItsImageIsASpur) {
    std::vector<std::complex<double>> samples(2000);
    for (std::size_t n = 0; n < samples.size(); ++n) {
        const double phase = -2 * std::numbers::pi * 0.1234 * static_cast<double>(n);
        samples[n] = 0.1 + std::polar(1.0, phase) + std::polar(1e-3, -3 * phase) + std::polar(1e-2, -phase);
    }
    const MeasuredDistortion distortion = distortionOfSamples(samples);
    EXPECT_NEAR(distortion.powers.lines[0].frequency, -0.1234, 1e-9);
    EXPECT_NEAR(distortion.powers.lines[2].frequency, 3 * 0.1234, 1e-9);
    EXPECT_NEAR(distortion.thd(), -60, 1e-3);
    EXPECT_NEAR(distortion.snr(), 40, 1e-3);
    EXPECT_NEAR(distortion.sfdr(), 40, 1e-3);
}

TEST(Distortion, TakesTheLongestRunWithoutAGap) {
    std::vector<double> samples = distortedTone(202.3);
    samples[95] = NAN;
    const MeasuredDistortion distortion = distortionOfSamples(samples);
    expectMadeDistortion(distortion, 202.3);
    EXPECT_THAT(distortion.remarks(), testing::ElementsAre("from 4000 of 4096 samples"));
}

TEST(Distortion, SaysWhyThereIsNone) {
    using enum MeasuredDistortion::Obstacle;
    EXPECT_EQ(measuredDistortion(resultOf(signalOf("noise", {4096})), {0}).obstacle, NoTone);
    EXPECT_EQ(distortionOfSamples(std::vector(100, 0.1)).obstacle, NoTone);
    EXPECT_EQ(distortionOfSamples(distortedTone(0.4)).obstacle, UnderOneCycle);
    EXPECT_EQ(distortionOfSamples(std::vector(20, 0.1)).obstacle, TooFewSamples);
    EXPECT_NE(objectionToDistortion(resultOf(signalOf("noise", {40, 40}))), "");
}

TEST(BandPower, HoldsEachTonesOwnWhateverThePreparation) {
    const std::vector<double> samples = distortedTone(202.3);
    for (const SettingTexts& texts : {SettingTexts{},
                                      {{"pad", "5001"}, {"norm", "forward"}, {"roll", "100"}},
                                      {{"window", "hann"}},
                                      {{"window", "blackman"}, {"pad", "10000"}, {"norm", "ortho"}},
                                      {{"window", "hann"}, {"segment", "2048"}},
                                      {{"window", "hann"}, {"segment", "32"}, {"detrend", "linear"}},
                                      {{"segment", "256"}}}) {
        const Result result = resultOfSamples(samples, texts);
        EXPECT_NEAR(powerInBand(result, 0.04, 0.06), 0.5, 1e-3);
        EXPECT_NEAR(powerInBand(result, 0.095, 0.105), 5e-7, 1e-8);
        EXPECT_EQ(powerInBand(result, 0.6, 0.7), -1);
    }
}

TEST(BandPower, ADriftingToneDoesNotFloodAQuietBandInAShortRecordOrALongOne) {
    for (const std::size_t length : {20'000, 4'200'000}) {
        std::vector<double> samples(length);
        for (std::size_t n = 0; n < length; ++n) {
            const auto time = static_cast<double>(n);
            samples[n] = std::sin(0.1 * time * (1 + 0.1 * time / double(length)) + 1) + 1e-6 * std::sin(2 * time);
        }
        const Result result = resultOfSamples(samples, {{"segment", "4096"}, {"overlap", "0"}});
        EXPECT_NEAR(powerInBand(result, 0.01, 0.03), 0.5, 2e-3) << length;
        EXPECT_NEAR(powerInBand(result, 0.25, 0.45), 5e-13, 2e-14) << length;
    }
}

TEST(BandPower, AllOfItIsTheMeanSquare) {
    for (const char* generator : {"noise", "noise:complex=1", "tone:frequency=7.3+noise"}) {
        for (const Index length : {100, 101}) {
            const Dataset data = signalOf(generator, {length});
            double square = 0;
            for (Index n = 0; n < length; ++n)
                square += std::norm(data.values.value({n})) / static_cast<double>(length);
            for (const SettingTexts& texts : {SettingTexts{}, {{"window", "none"}, {"pad", "256"}}})
                EXPECT_NEAR(powerInBand(resultOf(data, texts), -1, 1), square, 1e-12 * square) << generator;
        }
    }
}

} // namespace
} // namespace fftx
