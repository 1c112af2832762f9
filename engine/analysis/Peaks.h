#pragma once

#include "signal/SignalSpec.h"

namespace fftx {

/// A transformed axis of the levels that peaks are sought in.
struct PeakAxis {
    int axis = 0;
    /// The transform's length; the halved axis stores fewer bins.
    Index length = 1;
    /// The samples that the window covered, before any padding.
    Index samples = 1;
};

struct PeakSearch {
    std::vector<PeakAxis> axes;
    int halvedAxis = -1;
    WindowSpec window;
    int count = 0;
    /// Levels below this share of the largest are round-off.
    double roundOff = 0;
};

struct Peak {
    /// The strongest bin's index in the array.
    Shape bin;
    /// Where the peak lies on each of the search's axes, in bins, signed and fractional.
    std::vector<double> place;
    double binLevel = 0;
    /// The level at `place`.
    double level = 0;
    /// In the spectrum of real data, another bin holds the same peak at the negated frequency.
    bool hasTwin = false;
};

/// The strongest local maxima of packed float64 two-sided magnitudes, strongest first. DC is left out, and a peak and
/// its twin count once. Where a peak has the shape that the window gives a sinusoid, that shape is fitted, which finds
/// frequency and level with any window; elsewhere a parabola is.
std::vector<Peak> findPeaks(const Array& levels, const PeakSearch& search);

} // namespace fftx
