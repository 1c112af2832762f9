#include "products/PeakMeasurement.h"
#include "signal/Windows.h"
#include "support/ComputedResults.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

namespace fftx {
namespace {

/// Frequencies are in bins, as the record lasts one second.
std::vector<MeasuredPeak> peaksOf(const std::string& generator, Index length, const SettingTexts& texts = {},
                                  int count = 5) {
    const Dataset data = signalOf(generator, {length}, static_cast<double>(length));
    return measuredPeaks(resultOf(data, texts), {Scale::Amplitude}, count);
}

void expectTones(const std::vector<MeasuredPeak>& peaks, const std::vector<std::pair<double, double>>& tones,
                 double bins = 0.005, double share = 0.005) {
    ASSERT_GE(peaks.size(), tones.size());
    for (std::size_t i = 0; i < tones.size(); ++i) {
        EXPECT_NEAR(peakFrequency(peaks[i]), tones[i].first, bins) << "peak " << i;
        EXPECT_NEAR(peaks[i].value / tones[i].second, 1, share) << "peak " << i;
    }
}

/// The one-sided amplitude at any frequency, as a direct sum.
double summedAmplitude(const Dataset& data, const std::string& windowName, double bins) {
    const Index length = data.values.size();
    const std::vector<double> window = windowWeights(parseWindow(windowName), length);
    std::complex<double> sum;
    double weights = 0;
    for (Index n = 0; n < length; ++n) {
        sum += window[n] * data.values.data<double>()[n] *
               std::polar(1.0, -2 * std::numbers::pi * bins * static_cast<double>(n) / static_cast<double>(length));
        weights += window[n];
    }
    return 2 * std::abs(sum) / weights;
}

TEST(Peaks, AToneBetweenBinsKeepsItsFrequencyAndLevelWithAnyWindow) {
    for (const std::string_view window : enumNames(WindowKind{})) {
        for (const double frequency : {1000.0, 1000.13, 1000.5, 1000.81}) {
            SCOPED_TRACE(fmt::format("{} {}", window, frequency));
            const Dataset data = signalOf(fmt::format("tone:frequency={},amplitude=0.5", frequency), {4000}, 4000);
            const MeasuredPeak peak =
                measuredPeaks(resultOf(data, {{"window", std::string(window)}}), {Scale::Amplitude}, 1).at(0);
            EXPECT_NEAR(peakFrequency(peak), frequency, 0.005);
            EXPECT_NEAR(levelInDecibels(peak.value, Scale::Amplitude), -6.0206, 0.02);
        }
    }
}

TEST(Peaks, AreSortedAndLeaveOutDcAndRoundOff) {
    const Result result = resultOf(
        signalOf("tones:frequency=40,amplitude=1,frequency2=9,amplitude2=2,offset=50", {256}), {{"window", "hann"}});
    const std::vector<MeasuredPeak> peaks = measuredPeaks(result, {Scale::Amplitude}, 5);
    ASSERT_EQ(peaks.size(), 2U);
    EXPECT_EQ(peaks[0].bin, Shape{9});
    EXPECT_EQ(peaks[1].bin, Shape{40});
}

TEST(Peaks, OneCycleOnAnOffsetIsAPeakButTheLobeOfAPulseIsNot) {
    EXPECT_EQ(measuredPeaks(resultOf(signalOf("formula(5 + cos(2*pi*t))", {64})), {}, 1).at(0).bin, Shape{1});
    // The first side lobe of a sinc lies at 1.43 / width.
    EXPECT_NEAR(peakFrequency(measuredPeaks(resultOf(signalOf("pulse:width=21", {512})), {}, 1).at(0)), 1.43 / 21,
                0.5 / 512);
}

TEST(Peaks, ComplexDataIsTwoSidedAboutItsCentre) {
    const Result result = withCentreFrequency(resultOf(signalOf("tone:frequency=-30,complex=1", {200}, 2e6)), 1090e6);
    const MeasuredPeak peak = measuredPeaks(result, {Scale::Amplitude}, 1).at(0);
    EXPECT_NEAR(peakFrequency(peak), 1089.7e6, 1e-3);
    EXPECT_NEAR(peak.value, 1, 1e-9);
}

TEST(Peaks, AGratingCountsOnceAtItsPeriod) {
    const Result result = resultOf(signalOf("formula(cos(2*pi*(3*x - 4*y)))", {40, 40}));
    const std::vector<MeasuredPeak> peaks = measuredPeaks(result, {Scale::Amplitude}, 3);
    ASSERT_EQ(peaks.size(), 1U);
    EXPECT_NEAR(peaks[0].value, 1, 1e-9);
    EXPECT_EQ(describePeak(result, peaks[0]).period, "8 samples");
}

TEST(Peaks, ByDefaultWeakHarmonicsAreFoundAndNothingElse) {
    const auto peaks = peaksOf("formula(1.65 + sin(2*pi*202.26*t) + 1e-3*sin(4*pi*202.26*t) + 3e-4*cos(6*pi*202.26*t))"
                               "+noise:gain=1e-4",
                               4096);
    expectTones(peaks, {{202.26, 1}, {404.52, 1e-3}, {606.78, 3e-4}}, 0.05, 0.05);
    ASSERT_EQ(peaks.size(), 5U);
    EXPECT_LT(peaks[3].value, 5e-5);
}

TEST(Peaks, ByDefaultAFewCyclesOnAnOffsetReadRightly) {
    std::mt19937 random(3);
    for (const double cycles : {1.2, 1.5, 2.3, 2.8, 3.5, 6.4}) {
        SCOPED_TRACE(cycles);
        const double phase = std::uniform_real_distribution(0.0, 6.0)(random);
        const auto peaks = peaksOf(fmt::format("formula(3 + 2*sin(2*pi*{}*t + {}))", cycles, phase), 500);
        expectTones(peaks, {{cycles, 2}}, 0.001 * cycles);
        EXPECT_EQ(peaks.size(), 1U);
        expectTones(peaksOf(fmt::format("formula(sin(2*pi*{}*t + {}) > 0)", cycles + 1, phase), 4000),
                    {{cycles + 1, 2 / std::numbers::pi}}, 0.003 * (cycles + 1), 0.02);
    }
}

TEST(Peaks, ByDefaultTonesTwoBinsApartStayApart) {
    expectTones(peaksOf("formula(sin(2*pi*100.3*t) + 0.7*cos(2*pi*102.2*t))+noise:gain=0.01", 1000),
                {{100.3, 1}, {102.2, 0.7}}, 0.02, 0.01);
    expectTones(peaksOf("formula(sin(2*pi*100.3*t) + 0.01*cos(2*pi*103.4*t))", 1000), {{100.3, 1}, {103.4, 0.01}});
    expectTones(peaksOf("square:frequency=1,terms=3", 256), {{1, 4 / std::numbers::pi}, {3, 4 / std::numbers::pi / 3}});
}

TEST(Peaks, ByDefaultATrendIsNoPeakAndAWanderingToneIsOne) {
    const auto peaks = peaksOf("formula(300 + 80*t + 10*t^2 + 3*sin(2*pi*43.7*t))", 2000);
    expectTones(peaks, {{43.7, 3}});
    EXPECT_TRUE(peaks.size() == 1 || peaks[1].value < 0.01);
    const auto wandering = peaksOf("formula(sin(2*pi*(99*t + 1.5*t^2)))", 1000);
    expectTones(wandering, {{100.5, 1}}, 0.05, 0.1);
    EXPECT_TRUE(wandering.size() == 1 || wandering[1].value < 0.01);
}

TEST(Peaks, ByDefaultAnEdgeIsNoCombOfTones) {
    for (const double place : {0.3, 0.42, 0.51, 0.6}) {
        for (const MeasuredPeak& peak : peaksOf(fmt::format("formula(t > {})+noise:gain=0.01", place), 2500))
            EXPECT_TRUE(peakFrequency(peak) < 2 || peakFrequency(peak) > 15) << place << ": " << peakFrequency(peak);
    }
}

TEST(Peaks, UnderANamedWindowAreTheTopsOfTheContinuousSpectrum) {
    for (const char* generator : {"formula(sin(2*pi*(31*t + 1.9*t^2)))", "formula(exp(-6*t)*sin(2*pi*33.4*t))"}) {
        const Dataset data = signalOf(generator, {700}, 700);
        for (const char* window : {"none", "hann", "hamming", "tukey:0.3"}) {
            std::pair<double, double> top;
            for (int step = 0; step < 400; ++step)
                top = std::max(top, {summedAmplitude(data, window, 29 + step * 0.02), 29 + step * 0.02});
            for (const char* pad : {"none", "pow2", "5000"}) {
                SCOPED_TRACE(fmt::format("{} {} {}", generator, window, pad));
                expectTones(measuredPeaks(resultOf(data, {{"window", window}, {"pad", pad}}), {Scale::Amplitude}, 1),
                            {{top.second, top.first}}, 0.02, 0.001);
            }
        }
    }
}

TEST(Peaks, AreNeverTheSkirtOfAStrongerOne) {
    for (const char* window : {"auto", "none", "hann", "hamming", "blackmanharris", "flattop", "kaiser:5", "tukey"}) {
        for (const SettingTexts& more : {SettingTexts{}, {{"pad", "8000"}}, {{"roll", "333"}}}) {
            SettingTexts texts = more;
            texts.emplace_back("window", window);
            SCOPED_TRACE(fmt::format("{} {}", window, more.empty() ? "" : more[0].first));
            const auto peaks = peaksOf("formula(5 + sin(2*pi*100.4*t) + 0.1*sin(2*pi*300.7*t))", 1000, texts);
            expectTones(peaks, {{100.4, 1}, {300.7, 0.1}}, 0.02, 0.03);
            EXPECT_EQ(peaks.size(), 2U);
        }
    }
}

TEST(Peaks, AWeakToneOnItsBinIsFoundBesideAStrongOneWithNoWindow) {
    expectTones(peaksOf("formula(sin(2*pi*50*t) + 0.01*sin(2*pi*55*t))+noise:gain=0.001", 1000, {{"window", "none"}}),
                {{50, 1}, {55, 0.01}}, 0.005, 0.02);
}

TEST(Peaks, ANyquistToneIsNotDoubledAtAnyLength) {
    for (const Index length : {255, 256, 4095}) {
        for (const char* window : {"auto", "none", "hann", "flattop"}) {
            SCOPED_TRACE(fmt::format("{} {}", length, window));
            const auto peaks = peaksOf("formula(0.04*cos(pi*n))", length, {{"window", window}});
            expectTones(peaks, {{static_cast<double>(length) / 2, 0.04}});
            EXPECT_EQ(peaks.size(), 1U);
        }
    }
}

TEST(Peaks, AToneOnAHugeOffsetIsFound) {
    expectTones(peaksOf("formula(1e13 + 20*sin(2*pi*100.3*t))", 1000), {{100.3, 20}});
}

TEST(Peaks, OfSegmentsAreThoseOfTheirMeanPower) {
    for (const char* window : {"auto", "none", "hann"}) {
        SCOPED_TRACE(window);
        const auto peaks = peaksOf("formula(2 + sin(2*pi*1013*t) + 0.2*sin(2*pi*2507*t))", 8192,
                                   {{"segment", "512"}, {"window", window}});
        expectTones(peaks, {{1013, 1}, {2507, 0.2}}, 0.1);
        EXPECT_EQ(peaks.size(), 2U);
    }
}

TEST(Peaks, ALatticeBetweenBinsGivesItsSpotsAlone) {
    const Dataset data =
        signalOf("formula(100 + cos(2*pi*(10.4*x - 7.3*y)) + 0.01*cos(2*pi*(0.02*x + 21.6*y)))", {96, 80});
    const auto peaks = measuredPeaks(resultOf(data), {Scale::Amplitude}, 5);
    ASSERT_EQ(peaks.size(), 2U) << peaks.back().value << " at " << peaks.back().place[0] << ", "
                                << peaks.back().place[1];
    EXPECT_NEAR(peaks[0].place[0], -7.3, 0.002);
    EXPECT_NEAR(peaks[0].place[1], 10.4, 0.002);
    EXPECT_NEAR(peaks[0].value, 1, 0.002);
    EXPECT_NEAR(peaks[1].place[0], 21.6, 0.005);
    EXPECT_NEAR(peaks[1].value, 0.01, 1e-4);
}

Dataset noisyTrace(const std::string& formula, double noise, unsigned seed) {
    Dataset data = signalOf("formula(" + formula + ")", {1000}, 1000);
    data.values = data.values.copy(DType::Float64);
    std::mt19937 random(seed);
    for (double& value : std::span(data.values.data<double>(), 1000))
        value += noise * std::normal_distribution()(random);
    return data;
}

TEST(Peaks, ASlowToneStandsClearOfARamp) {
    for (unsigned seed = 0; seed < 24; ++seed) {
        const double frequency = std::array{1.7, 2.3, 3.3}[seed % 3];
        const Dataset data = noisyTrace(fmt::format("10*t + sin(2*pi*{}*t + {})", frequency, seed), 0.01, seed);
        expectTones(measuredPeaks(resultOf(data), {Scale::Amplitude}, 1), {{frequency, 1}}, 0.02, 0.02);
    }
}

TEST(Peaks, NoWindowLeavesAPeakOfAnOffset) {
    const Dataset data = noisyTrace("101325 + 0.05*sin(2*pi*30.3*t)", 0.001, 1);
    for (const std::string_view window : enumNames(WindowKind{})) {
        SCOPED_TRACE(window);
        const auto peaks = measuredPeaks(resultOf(data, {{"window", std::string(window)}}), {Scale::Amplitude}, 2);
        expectTones(peaks, {{30.3, 0.05}}, 0.05, 0.02);
        EXPECT_LT(peaks.back().value, peaks.size() > 1 ? 0.001 : 1);
    }
}

TEST(Peaks, ARingDownAtTheStartIsMeasuredWithoutTheWindow) {
    const Dataset data = noisyTrace("exp(-t/0.05)*sin(2*pi*200.3*t) + 0.004*sin(2*pi*50.4*t)", 1e-4, 1);
    const auto peaks = measuredPeaks(resultOf(data), {Scale::Amplitude}, 3);
    ASSERT_EQ(peaks.size(), 3U);
    EXPECT_NEAR(peakFrequency(peaks[0]), 200.3, 0.2);
    EXPECT_NEAR(peaks[0].value, summedAmplitude(data, "none", 200.3), 2e-4);
    EXPECT_TRUE(peaks[0].isTransient);
    expectTones({peaks[1]}, {{50.4, 0.004}}, 0.02, 0.02);
    EXPECT_LT(peaks[2].value, 2e-4);
}

TEST(Peaks, ARingDownInTheMiddleIsOnePeak) {
    for (const double decay : {0.03, 0.06, 0.1}) {
        const Dataset data =
            noisyTrace(fmt::format("(t > 0.5) * exp(-abs(t - 0.5)/{}) * sin(2*pi*81.5*t)", decay), 0.01, 1);
        const auto peaks = measuredPeaks(resultOf(data), {Scale::Amplitude}, 2);
        EXPECT_NEAR(peakFrequency(peaks.at(0)), 81.5, 0.1) << decay;
        EXPECT_LT(peaks.size() > 1 ? peaks[1].value : 0, 0.1 * peaks[0].value) << decay;
    }
}

TEST(Peaks, EqualNotesInTurnReadAlike) {
    const Dataset data =
        noisyTrace("t < 0.2 ? sin(2*pi*100*t) : t < 0.4 ? sin(2*pi*200*t) : t < 0.6 ? sin(2*pi*300*t) : 0", 0.001, 1);
    const auto peaks = measuredPeaks(resultOf(data), {Scale::Amplitude}, 3);
    double sum = 0;
    for (const MeasuredPeak& peak : peaks) {
        EXPECT_NEAR(peak.value, 0.2, 0.005);
        sum += peakFrequency(peak);
    }
    EXPECT_NEAR(sum, 600, 1);
}

TEST(Peaks, LessThanACycleIsATrend) {
    const Dataset data = noisyTrace("40*t*t + 0.5*sin(2*pi*44.3*t)", 0.05, 1);
    expectTones(measuredPeaks(resultOf(data), {Scale::Amplitude}, 1), {{44.3, 0.5}}, 0.02, 0.02);
}

TEST(Peaks, ASettlingDriftIsNoTransient) {
    const Dataset data = noisyTrace("5*exp(-t/0.03) + 0.01*sin(2*pi*50.4*t)", 0.01, 1);
    const auto peaks = measuredPeaks(resultOf(data), {Scale::Amplitude}, 5);
    expectTones(peaks, {{50.4, 0.01}}, 0.3, 0.2);
    EXPECT_EQ(std::ranges::count(peaks, true, &MeasuredPeak::isTransient), 0);
}

} // namespace
} // namespace fftx
