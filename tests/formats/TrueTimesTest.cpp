#include "core/Sampling.h"
#include "formats/FileTest.h"
#include "formats/Save.h"
#include "pipeline/ComputedResult.h"
#include "products/PeakMeasurement.h"

#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <random>

namespace fftx {
namespace {

class TrueTimes : public FileTest {
protected:
    using Times = std::vector<double>;

    double uniform(double reach) { return std::uniform_real_distribution(-reach, reach)(m_random); }
    double noise() { return std::normal_distribution()(m_random); }
    static double sine(double cycles) { return std::sin(2 * std::numbers::pi * cycles + 1); }

    /// About 100 samples a second, in each of the ways that loggers spoil that.
    std::map<std::string, Times> samplings() {
        std::map<std::string, Times> all;
        for (int row = 0; row < 1000; ++row) {
            const double even = row / 100.0;
            if (row % 7 < 5)
                all["weekdays"].push_back(even);
            if (uniform(1) > -0.3)
                all["dropped"].push_back(even);
            all["jitter"].push_back(even + uniform(0.003));
            all["pause"].push_back(even + (row < 500 ? 0 : 50.0037));
            all["pause and jitter"].push_back(even + (row < 400 ? 0 : 50) + uniform(0.002));
            all["runs"].push_back(even + 6.31 * std::floor(even));
            all["random"].push_back(5 + uniform(5));
        }
        std::ranges::sort(all["random"]);
        return all;
    }

    /// 100 samples a second, of which the first `kept` in each `period` are there.
    static Times dutyCycle(int period, int kept, int rows) {
        Times times;
        for (int row = 0; row < rows; ++row) {
            if (row % period < kept)
                times.push_back(row / 100.0);
        }
        return times;
    }

    std::string table(const Times& times, const std::function<double(double)>& valueAt) {
        std::string text = "time (s),U (V)\n";
        for (const double time : times)
            text += fmt::format("{:.12g},{:.12g}\n", time, valueAt(time));
        return write("a.csv", text);
    }

    static Result transformed(const std::string& path, SettingTexts texts = {}) {
        texts.emplace_back("backend", "fftw");
        return computeResult(*makeLocalPipeline(), Loader().job(settingsFor(path, texts)), {}).result;
    }

    /// The tones are the strongest peaks, and nothing else reaches `rest`.
    static void expectTones(const Result& result, const std::vector<std::pair<double, double>>& tones, double rest) {
        const auto peaks = measuredPeaks(result, {Scale::Amplitude}, static_cast<int>(tones.size()) + 1);
        ASSERT_GE(peaks.size(), tones.size());
        for (std::size_t i = 0; i < tones.size(); ++i) {
            EXPECT_NEAR(peakFrequency(peaks[i]) / tones[i].first, 1, 0.003) << i;
            EXPECT_NEAR(peaks[i].value / tones[i].second, 1, 0.05) << i;
        }
        EXPECT_LT(peaks.size() > tones.size() ? peaks.back().value : 0, rest);
    }

    static double powerInDensity(const Result& result) {
        const std::vector<double> density = numbersOf(measuredLevels(result, {Scale::Psd}));
        return std::accumulate(density.begin(), density.end(), 0.0) * result.resolved.outputAxes.back().step;
    }

private:
    std::mt19937 m_random{7};
};

TEST_F(TrueTimes, TonesReadRightlyAndGapsAddNone) {
    for (const auto& [name, times] : samplings()) {
        const std::string path = table(times, [&](double t) {
            return 70 + sine(47.1 * t) + 0.5 * sine(3.3 * t) + 0.1 * sine(21.7 * t) + 0.02 * noise();
        });
        for (const char* window : {"auto", "hann"}) {
            SCOPED_TRACE(name + " " + window);
            expectTones(transformed(path, {{"window", window}}), {{47.1, 1}, {3.3, 0.5}, {21.7, 0.1}}, 0.01);
        }
    }
}

TEST_F(TrueTimes, NoiseKeepsItsPowerUnderAnyWindowAndInSegments) {
    for (const auto& [name, times] : samplings()) {
        const std::string path = table(times, [&](double) { return noise(); });
        for (const SettingTexts& texts : {SettingTexts{}, {{"window", "hann"}}, {{"segment", "64"}}}) {
            // A window leaves a few hundred independent samples, or fewer around a pause.
            EXPECT_NEAR(powerInDensity(transformed(path, texts)), 1, 0.25) << name << " " << texts.size();
        }
    }
}

TEST_F(TrueTimes, ASteepTrendMakesNoTonesOfTheGaps) {
    const std::string path = table(samplings()["weekdays"], [](double t) { return 5 * t * t + sine(3.3 * t); });
    expectTones(transformed(path), {{3.3, 1}}, 0.05);
}

TEST_F(TrueTimes, UnevenTimesSeeBeyondHalfTheirRate) {
    for (const char* name : {"jitter", "random"})
        expectTones(transformed(table(samplings()[name], [](double t) { return sine(83 * t); })), {{83, 1}}, 0.01);
}

TEST_F(TrueTimes, TimesOnTheTicksOfAFasterClockGiveSlowMotionNoFastAliases) {
    for (int record = 0; record < 4; ++record) {
        Times times{0};
        while (times.size() < 2000)
            times.push_back(times.back() + (uniform(1) > 0.9 ? 3 : 4) * 0.0025197);
        double speed = 0;
        double place = 0;
        const Result result = transformed(table(times, [&](double t) {
            speed = 0.99 * speed + (t > 8 ? noise() : 0);
            place = 0.99 * place + speed;
            return place + 300 * sine(0.31 * t) + 0.1 * noise();
        }));
        EXPECT_NEAR(result.resolved.inputAxes[0].step, 0.01, 0.0003);
        for (const MeasuredPeak& peak : measuredPeaks(result, {Scale::Amplitude}, 3))
            EXPECT_LT(peakFrequency(peak), 3);
    }
}

TEST_F(TrueTimes, RegularPausesAreNotTakenForRounding) {
    for (const auto& [period, kept] : {std::pair(100, 90), {60, 50}, {1000, 900}, {10, 9}, {7, 6}}) {
        SCOPED_TRACE(period);
        const Times times = dutyCycle(period, kept, 4000);
        expectTones(transformed(table(times, [&](double t) { return sine(7.3 * t) + 0.02 * noise(); })), {{7.3, 1}},
                    0.01);
    }
}

TEST_F(TrueTimes, RoundedStampsAreNotTakenForMissingRows) {
    std::string text = "time (s),U (V)\n";
    for (int row = 0; row < 2000; ++row)
        text += fmt::format("{:.2f},{}\n", row / 90.0, sine(7.3 * row / 90) + 0.02 * noise());
    const Result result = transformed(write("a.csv", text));
    EXPECT_EQ(result.job.data.sampling, nullptr);
    expectTones(result, {{7.3, 1}}, 0.01);
}

TEST_F(TrueTimes, APauseMayEndJustOffTheGrid) {
    Times times = dutyCycle(1, 1, 3000);
    std::for_each(times.begin() + 1200, times.end(), [](double& time) { time += 40.0004; });
    expectTones(transformed(table(times, [](double t) { return sine(45.69 * t); })), {{45.69, 1}}, 1e-4);
}

TEST_F(TrueTimes, ACycleThatKeepsTimeWithTheGapsKeepsItsHarmonics) {
    for (const int kept : {35, 50, 65}) {
        for (const double phase : {-0.16, 0.1, 0.3}) {
            SCOPED_TRACE(fmt::format("{} {}", kept, phase));
            const Times times = dutyCycle(100, kept, 6000);
            const auto daily = [&](double t) { return 15 + 5 * sine(t + phase) + 0.1 * noise(); };
            expectTones(transformed(table(times, daily)), {{1, 5}}, 0.05);
            expectTones(transformed(table(times, [&](double t) { return daily(t) + 1.5 * sine(2 * t); })),
                        {{1, 5}, {2, 1.5}}, 0.05);
        }
    }
}

TEST_F(TrueTimes, TonesMayBeEachOthersAliases) {
    const auto tones = [&](double t) { return sine(7.3 * t) + 0.6 * sine(8.3 * t + 0.2) + 0.02 * noise(); };
    expectTones(transformed(table(dutyCycle(100, 40, 4000), tones)), {{7.3, 1}, {8.3, 0.6}}, 0.01);
}

TEST_F(TrueTimes, SignalsThatChangeHaveTheSpectrumOfTheCompleteRecord) {
    const std::map<std::string, std::function<double(double)>> changing{
        {"ring-down", [](double t) { return std::exp(-t / 10) * sine(5 * t); }},
        {"sweep", [](double t) { return sine(5 * t + 0.003 * t * t); }},
        {"burst", [](double t) { return std::exp(-(t - 30) * (t - 30) / 20) * sine(5 * t); }},
        {"vibrato", [](double t) { return sine(20 * t + 0.4 * sine(0.05 * t)); }}};
    for (const auto& [name, signal] : changing) {
        const auto levelsWith = [&, &signal = signal](int kept) {
            const std::string path = table(dutyCycle(100, kept, 6060), signal);
            return numbersOf(measuredLevels(transformed(path, {{"window", "hann"}}), {Scale::Amplitude}));
        };
        const std::vector<double> complete = levelsWith(100);
        EXPECT_THAT(levelsWith(60),
                    testing::Pointwise(testing::DoubleNear(0.03 * std::ranges::max(complete)), complete))
            << name;
    }
}

TEST_F(TrueTimes, OneRowOnSomeNightsShowsManyCyclesADay) {
    Times times;
    for (int night = 0; night < 1000; ++night) {
        if (uniform(1) > 0.4 && night % 365 < 220)
            times.push_back(night + uniform(0.15));
    }
    for (const double frequency : {0.37, 4.6, 18.2})
        expectTones(
            transformed(table(times, [&](double t) { return 12 + 0.3 * sine(frequency * t) + 0.02 * noise(); })),
            {{frequency, 0.3}}, 0.02);
}

TEST_F(TrueTimes, APauseIsBridgedAtTheLevelAroundItAndNotAtThatOfTwoSamples) {
    const Times times = samplings()["pause"];
    const std::string path =
        table(times, [&](double t) { return t == times[499] || t == times[500] ? 22 : 20 + noise(); });
    EXPECT_NEAR(transformed(path).job.data.sampling->filled.value({3000}).real(), 20, 0.4);
}

TEST_F(TrueTimes, AHumThatDriftsLeavesNoOffsetInAPause) {
    const Times times = dutyCycle(6000, 2000, 8000);
    const std::string path = table(times, [](double t) { return sine(4 * t + 3 * sine(0.05 * t)); });
    const Result result = transformed(path, {{"window", "hann"}});
    const std::vector<double> levels = numbersOf(measuredLevels(result, {Scale::Amplitude}));
    EXPECT_LT(*std::max_element(levels.begin(), levels.begin() + 40), 0.01);
}

TEST_F(TrueTimes, AGratingKeepsItsLevelDespiteMissingPixels) {
    for (const bool isOneHole : {false, true}) {
        const Array image = Array::zeros(DType::Float32, {96, 128});
        for (Index y = 0; y < 96; ++y) {
            for (Index x = 0; x < 128; ++x) {
                const bool isMissing = isOneHole ? std::abs(y - 48) < 12 && std::abs(x - 64) < 14 : uniform(1) > 0.6;
                image.at<float>({y, x}) = isMissing ? NAN : float(100 + 20 * sine(0.21 * double(y) + 0.28 * double(x)));
            }
        }
        saveNpy(pathOf("a.npy"), image);
        expectTones(transformed(pathOf("a.npy")), {{0.35, 20}}, 1);
    }
}

TEST_F(TrueTimes, AMissingImageOfABatchIsNotMadeUpFromItsNeighbours) {
    const Array stack = countingArray(DType::Float32, {3, 4, 4});
    std::fill_n(stack.data<float>() + 16, 16, NAN);
    saveNpy(pathOf("a.npy"), stack);
    const Array values = loadFile(pathOf("a.npy"), {{"axes", "1,2"}}).data.values;
    EXPECT_TRUE(std::isnan(values.value({1, 2, 2}).real()));
    EXPECT_EQ(values.value({2, 0, 0}), stack.value({2, 0, 0}));
}

TEST_F(TrueTimes, ResamplingKeepsTheRateOfTheSamplesDespiteAPause) {
    const std::string path = table(samplings()["pause and jitter"], [](double t) { return sine(10 * t); });
    const Result result = transformed(path, {{"gaps", "resample"}, {"slice", ":400"}});
    expectTones(result, {{10, 0.97}}, 0.02);
}

TEST_F(TrueTimes, OneMissingValueHidesNoWeakHarmonicAtAnyLength) {
    for (const Index length : {2000, 50000}) {
        const Array values = Array::zeros(DType::Float64, {length});
        for (Index n = 0; n < length; ++n)
            values.data<double>()[n] = 2 + sine(0.103 * double(n)) + 1e-4 * sine(0.309 * double(n)) + 1e-6 * noise();
        values.data<double>()[length / 3] = NAN;
        saveNpy(pathOf("a.npy"), values);
        expectTones(transformed(pathOf("a.npy")), {{0.103, 1}, {0.309, 1e-4}}, 1e-6);
    }
}

TEST_F(TrueTimes, EachChannelAndComplexDataHasItsOwnGaps) {
    const Array values = Array::zeros(DType::Complex64, {2, 500});
    for (Index n = 0; n < 500; ++n) {
        values.at<std::complex<float>>({0, n}) = n % 3 == 1 ? NAN : std::polar(1.0F, -2.8F * float(n));
        values.at<std::complex<float>>({1, n}) = n > 100 && n < 300 ? NAN : std::polar(0.5F, 0.9F * float(n));
    }
    saveNpy(pathOf("a.npy"), values);
    const double turn = 2 * std::numbers::pi;
    expectTones(transformed(pathOf("a.npy"), {{"axes", "1"}}), {{-2.8 / turn, 1}, {0.9 / turn, 0.5}}, 1e-3);
}

TEST_F(TrueTimes, NothingIsClaimedInsideAPause) {
    const std::string path = table(samplings()["pause"], [](double t) { return sine(12.5 * t); });
    const Result result = transformed(path, {{"segment", "200"}});
    const Array levels = measuredLevels(result, {Scale::Amplitude, false});
    EXPECT_NEAR(levels.value({1, 25}).real(), 1, 1e-3);
    EXPECT_TRUE(std::isnan(levels.value({30, 25}).real()));
    EXPECT_NEAR(measuredLevels(result, {Scale::Amplitude}).value({0, 25}).real(), 1, 1e-3);
    EXPECT_EQ(averagedSegments(result), 8);
    EXPECT_TRUE(std::isnan(result.job.data.sampling->measured.value({3000}).real()));
    EXPECT_THAT(refusalOf([&] { transformed(path, {{"slice", "2000:3000"}}); }), HasSubstr("lies in a gap"));
}

TEST_F(TrueTimes, ALogOfChangesIsHeld) {
    std::string text = "Time [s],D0\n";
    for (int cycle = 0; cycle < 100; ++cycle)
        text += fmt::format("{},1\n{},0\n", cycle / 1e3, (cycle + 0.25) / 1e3);
    // A pulse train's harmonic k has the amplitude 2 sin(pi k duty) / (pi k).
    expectTones(transformed(write("a.csv", text)),
                {{1000, std::numbers::sqrt2 / std::numbers::pi}, {2000, 1 / std::numbers::pi}}, 0.16);
}

TEST_F(TrueTimes, StampsThatComeInBurstsYieldToTheClock) {
    for (const auto& [header, spread] :
         {std::pair("# Sample Rate = 250 Hz\n", 1e-5), {"# Sample Rate = 250 Hz\n", 0}, {"", 0}}) {
        std::string text = std::string(header) + "time (s),U\n";
        double arrival = 0;
        for (int row = 0; row < 3000; ++row) {
            arrival = row % 30 == 0 ? (row + 30) / 250.0 + uniform(0.02) : arrival + spread;
            text += fmt::format("{:.6f},{}\n", arrival, sine(row * 10 / 250.0));
        }
        expectTones(transformed(write("a.csv", text)), {{10, 1}}, 1e-3);
    }
}

TEST_F(TrueTimes, JulianDaysAreDays) {
    std::string text = "BJD_TDB,mag\n";
    const Times times = samplings()["random"];
    for (const double time : times)
        text += fmt::format("{:.6f},{}\n", 2459000 + 30 * time, 12 + 0.3 * sine(30 * time / 2.7));
    const Result result = transformed(write("a.csv", text));
    EXPECT_EQ(result.resolved.outputAxes[0].unit, "1/day");
    expectTones(result, {{1 / 2.7, 0.3}}, 1e-3);
}

TEST_F(TrueTimes, AStrayTimeIsRefusedBeforeAGridIsMade) {
    Times times = samplings()["jitter"];
    times.push_back(5e8);
    EXPECT_THAT(refusalOf(table(times, sine)), HasSubstr("nearly all gap"));
}

} // namespace
} // namespace fftx
