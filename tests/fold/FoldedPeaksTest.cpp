#include "fold/FoldCases.h"
#include "pipeline/ComputedResult.h"
#include "products/PeakMeasurement.h"
#include "support/Oracle.h"

#include <numbers>

namespace fftx {
namespace {

Result residentResultOf(const Job& job) {
    return computeResult(*makeLocalPipeline(), job, {}).result;
}

/// In segments of 256, the tones lie at 20.3, 41.5 and 90.85 bins, at 0, -20 and -50 dB.
Array threeTones(DType dtype, double offset) {
    const Array values = seededNoise(DType::Complex128, {6000});
    for (Index n = 0; n < values.size(); ++n) {
        std::complex<double>& value = values.data<std::complex<double>>()[n];
        value = value * 1e-3 + offset;
        for (const auto& [bins, size] : {std::pair(20.3, 1.0), std::pair(41.5, 0.1), std::pair(90.85, 3.16e-3)})
            value += std::polar(size, 2 * std::numbers::pi * bins * static_cast<double>(n) / 256);
    }
    return values.copy(dtype);
}

TEST(FoldedPeaks, AreThoseOfTheResidentTransform) {
    for (const std::string window : {"auto", "none", "hann", "hamming", "flattop", "kaiser"}) {
        for (const DType dtype : {DType::Float32, DType::Complex64}) {
            for (const Average average : {Average::Mean, Average::Max}) {
                const bool isPadded = window == "hann" || (window == "auto" && dtype == DType::Float32);
                const Job job = jobOver(threeTones(dtype, dtype == DType::Float32 ? 50 : 0),
                                        {{"segment", "256"}, {"window", window}, {"pad", isPadded ? "300" : "none"}});
                const LevelOptions options{.scale = window == "auto" ? Scale::Psd : Scale::Amplitude,
                                           .average = average};
                const Result folded = foldedResultOf(job);
                const Result resident = residentResultOf(job);
                SCOPED_TRACE(window + " " + nameOf(dtype) + " " + nameOf(average));
                EXPECT_LT(relativeError(measuredLevels(folded, options), measuredLevels(resident, options)), 1e-6);
                EXPECT_EQ(averagedSegments(folded), averagedSegments(resident));
                const int count = window == "none" || window == "hamming" ? 2 : 3;
                const std::vector<MeasuredPeak> peaks = measuredPeaks(folded, options, count);
                const std::vector<MeasuredPeak> expected = measuredPeaks(resident, options, count);
                ASSERT_EQ(std::ssize(peaks), count);
                ASSERT_EQ(std::ssize(expected), count);
                for (int i = 0; i < count; ++i) {
                    EXPECT_NEAR(peaks[i].place[0], expected[i].place[0], 2e-3) << i;
                    EXPECT_NEAR(peaks[i].value / expected[i].value, 1, 1e-3) << i;
                    EXPECT_NEAR(peaks[i].binValue / expected[i].binValue, 1, 1e-3) << i;
                }
            }
        }
    }
}

TEST(FoldedPeaks, OfNoiseAgreeTooInEachChannel) {
    const Job job =
        jobOver(seededNoise(DType::Float64, {3000, 2}), {{"segment", "128"}, {"axes", "0"}, {"window", "hann"}});
    for (const Shape& batch : {Shape{}, Shape{-1, -1, 1}}) {
        const std::vector<MeasuredPeak> peaks = measuredPeaks(foldedResultOf(job), {}, 5, batch);
        const std::vector<MeasuredPeak> expected = measuredPeaks(residentResultOf(job), {}, 5, batch);
        ASSERT_EQ(peaks.size(), 5U);
        for (std::size_t i = 0; i < peaks.size(); ++i) {
            EXPECT_EQ(peaks[i].bin, expected.at(i).bin);
            EXPECT_NEAR(peaks[i].place[0], expected[i].place[0], 1e-4);
            EXPECT_NEAR(peaks[i].value / expected[i].value, 1, 1e-5);
        }
    }
}

TEST(FoldedPeaks, MaxHoldReadsABurstBetweenBinsAtItsAmplitude) {
    const Array values = Array::zeros(DType::Float64, {Index{128} * 200});
    for (Index n = 0; n < 256; ++n)
        values.data<double>()[Index{128} * 77 + n] =
            2 * std::cos(2 * std::numbers::pi * 50.3 * static_cast<double>(n) / 256);
    const Job job = jobOver(values, {{"segment", "256"}, {"window", "hann"}});
    for (const Result& result : {foldedResultOf(job), residentResultOf(job)}) {
        const MeasuredPeak peak = measuredPeaks(result, {.scale = Scale::Amplitude, .average = Average::Max}, 1).at(0);
        EXPECT_NEAR(peak.place[0], 50.3, 0.02);
        EXPECT_NEAR(peak.value, 2, 0.02);
        EXPECT_LT(measuredPeaks(result, {.scale = Scale::Amplitude}, 1).at(0).value, 0.2);
    }
}

TEST(FoldedPeaks, MaxHoldFindsNoneAboveTheSkirtOfABurst) {
    const Array values = seededNoise(DType::Float64, {50'000});
    for (Index n = 24'000; n < 26'048; ++n)
        values.data<double>()[n] += 15 * std::sin(2 * std::numbers::pi * 149.35 * static_cast<double>(n) / 1024);
    const Job job = jobOver(values, {{"segment", "1024"}, {"window", "hann"}});
    for (const Result& result : {foldedResultOf(job), residentResultOf(job)}) {
        const std::vector<MeasuredPeak> peaks = measuredPeaks(result, {.average = Average::Max}, 8);
        ASSERT_EQ(peaks.size(), 8U);
        // Hann loses at most 1.42 dB between bins.
        for (const MeasuredPeak& peak : peaks)
            EXPECT_LT(peak.value / peak.binValue, 1.2) << peak.place[0];
    }
}

} // namespace
} // namespace fftx
