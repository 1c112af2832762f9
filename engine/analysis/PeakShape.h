#pragma once

#include "signal/SignalSpec.h"

#include <array>

namespace fftx {

/// The magnitude spectrum of a windowed sinusoid along one axis, with a top of 1.
class PeakShape {
public:
    /// The window covers `samples` points of a transform of `length`.
    PeakShape(const WindowSpec& window, Index samples, Index length);

    /// At a distance from the sinusoid's frequency, in bins of the transform.
    double at(double bins) const;

    struct Fit {
        /// From the middle bin, in bins.
        double offset = 0;
        /// The top over the middle bin's level.
        double gain = 1;
    };
    /// Interpolates three neighbouring levels, the middle one largest. One outer level may be NaN, for unknown.
    Fit fit(const std::array<double, 3>& levels) const;

private:
    /// The share of the levels' energy that a sinusoid at this offset leaves unexplained.
    double misfit(const std::array<double, 3>& levels, double offset) const;
    double bestOffsetBetween(const std::array<double, 3>& levels, double low, double high) const;

    std::vector<double> m_weights;
    double m_radiansPerBin;
};

} // namespace fftx
