#include "formats/FileTest.h"
#include "pipeline/ComputedResult.h"
#include "products/PeakMeasurement.h"

#include <QDate>
#include <fmt/format.h>

#include <numbers>
#include <random>

namespace fftx {
namespace {

/// Loggers that sample evenly, and stamp their rows less well.
class Stamps : public FileTest {
protected:
    double uniform() { return std::uniform_real_distribution(0.0, 1.0)(m_random); }
    double toneAt(double cycles) { return std::sin(2 * std::numbers::pi * cycles + 1) + 0.03 * (uniform() - 0.5); }

    /// A tone at 0.31 of the rate, with `lost` rows left out after the first 2300.
    std::string log(double rate, int lost, const std::function<double(double)>& stampOf) {
        std::string text = "time (s),U (V)\n";
        for (int row = 0; row < 6000; row += row == 2300 ? lost + 1 : 1)
            text += fmt::format("{:.6f},{}\n", stampOf(row / rate), toneAt(0.31 * row));
        return text;
    }

    std::vector<MeasuredPeak> peaksIn(const std::string& text, SettingTexts texts = {}) {
        texts.emplace_back("backend", "fftw");
        const Job job = Loader().job(settingsFor(write("a.csv", text), texts));
        return measuredPeaks(computeResult(*makeLocalPipeline(), job, {}).result, {Scale::Amplitude}, 4);
    }

    void expectOnlyTone(const std::string& text, double frequency) {
        const std::vector<MeasuredPeak> peaks = peaksIn(text);
        EXPECT_NEAR(peakFrequency(peaks.at(0)) / frequency, 1, 1e-3);
        EXPECT_NEAR(peaks.at(0).value, 1, 0.02);
        EXPECT_LT(peaks.at(1).value, 0.03);
    }

private:
    std::mt19937 m_random{3};
};

TEST_F(Stamps, RoundedToMillisecondsSurviveLostRows) {
    for (const double rate : {256.0, 300.0, 400.0, 800.0, 900.0}) {
        for (const int lost : {1, 20}) {
            SCOPED_TRACE(fmt::format("{} {}", rate, lost));
            expectOnlyTone(log(rate, lost, [](double time) { return std::round(time * 1e3) / 1e3; }), 0.31 * rate);
        }
    }
}

TEST_F(Stamps, OfACoarseClockSurviveAPause) {
    for (const auto& [rate, tick] : {std::pair(10.0, 1.0), {100.0, 1.0}, {100.0, 0.015625}}) {
        SCOPED_TRACE(fmt::format("{} {}", rate, tick));
        const auto stampOf = [tick = tick](double time) { return std::floor(time / tick + 1e-9) * tick; };
        expectOnlyTone(log(rate, 537, stampOf), 0.31 * rate);
    }
}

TEST_F(Stamps, ThatComeLateYieldToTheClock) {
    for (const int lost : {0, 7})
        expectOnlyTone(log(100, lost, [&](double time) { return time + 0.004 * uniform(); }), 31);
}

TEST_F(Stamps, OfMonthsStayEvenWhereSomeAreMissing) {
    for (int record = 0; record < 12; ++record) {
        std::string text = "date,T\n";
        for (int month = 0; month < 240; ++month) {
            const double value =
                8 * toneAt(month / 12.0) + 1.5 * toneAt(month / 6.0 + record / 12.0) + 0.5 * toneAt(month / 3.0);
            if (uniform() > 0.003 * (record + 1))
                text += fmt::format("{},{}\n", QDate(2001, 1, 1).addMonths(month).toString(Qt::ISODate).toStdString(),
                                    value);
        }
        const std::vector<MeasuredPeak> peaks = peaksIn(text, {{"unit", "year"}});
        for (const int i : {0, 1, 2})
            EXPECT_NEAR(peakFrequency(peaks.at(i)), 1 << i, 0.01) << record;
    }
}

} // namespace
} // namespace fftx
