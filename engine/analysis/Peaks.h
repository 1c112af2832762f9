#pragma once

#include "analysis/Spectra.h"

namespace fftx {

struct PeakSearch {
    int count = 0;
    /// Levels up to this are round-off.
    double floor = 0;
    /// No window was named, so peaks are measured through peakWindow.
    bool usesOwnWindow = false;
};

struct Peak {
    Index member = 0;
    /// Where the peak lies on each axis, in bins, signed and fractional.
    std::vector<double> place;
    /// Two-sided.
    double level = 0;
    /// In the spectrum of real data, the same peak stands again at the negated frequency.
    bool hasTwin = false;
    /// Measured without peakWindow, which would hide it.
    bool isTransient = false;
};

/// The highest tops of the continuous spectrum, strongest first. DC and the skirts of stronger peaks are left out, and
/// a peak and its twin count once.
std::vector<Peak> findPeaks(const Spectra& spectra, const PeakSearch& search);
/// The same with spectraToSearch() already made.
std::vector<Peak> findPeaks(const Spectra& spectra, const Spectra& searched, const PeakSearch& search);

/// The level of the continuous spectrum at a peak's place.
double continuousLevel(const Spectra& spectra, const Peak& peak);

} // namespace fftx
