#pragma once

#include "products/Measurement.h"

namespace fftx {

struct MeasuredPeak {
    /// The nearest bin's index in the output.
    Shape bin;
    /// For each of frequencyAxes(): in signed, fractional bins, and in the axis's unit.
    std::vector<double> place;
    std::vector<double> frequency;
    /// In levelUnit(): at the top of the peak, and the bin's own.
    double value = 0;
    double binValue = 0;
    /// It lies at an end of the record, which the default window would hide, and was measured without one.
    bool isTransient = false;
    /// The data is real, and has the same peak again at the negated frequency.
    bool hasTwin = false;
};

/// With no window named, peaks are measured through a Blackman-Harris window that the levels do not have.
bool usesOwnPeakWindow(const Result& result);

/// The strongest peaks of the segments' average, DC left out. `batch` holds, for each axis that is not transformed,
/// the one position to search, or -1 for all; missing entries are -1. A fold that was not made to find peaks has none.
std::vector<MeasuredPeak> measuredPeaks(const Result& result, const LevelOptions& options, int count,
                                        const Shape& batch = {});

/// The frequency of a one-dimensional peak; otherwise its distance from zero frequency.
double peakFrequency(const MeasuredPeak& peak);

/// The same in the unit of the last transformed axis. Unset if the peak also runs along an axis in another unit.
std::optional<double> frequencyInLastUnit(const Result& result, const MeasuredPeak& peak);

/// The direction of its wave in the plane of two transformed axes, in degrees from x towards y. Unset if they differ in
/// unit, or the wave runs along neither.
std::optional<double> peakAngle(const Result& result, const MeasuredPeak& peak, int xAxis, int yAxis);

struct PeakText {
    std::string frequency;
    /// Empty where the axes differ in unit; the frequency then lists each axis's.
    std::string period;
};
PeakText describePeak(const Result& result, const MeasuredPeak& peak);

} // namespace fftx
