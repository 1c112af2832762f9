#pragma once

#include "analysis/Spectra.h"

namespace fftx {

struct PeakBin {
    Index member = 0;
    Shape bin;
    double level = 0;
    /// The level of its strongest neighbour, over its own.
    double neighbourShare = 0;
};

/// The bins above `floor` that no neighbour exceeds, strongest first. DC is neither one of them nor a neighbour.
std::vector<PeakBin> strongestPeakBins(const Spectra& spectra, std::size_t count, double floor);

/// Whether the bins have a maximum beside this place, near DC, or only fall away from DC as those of a trend or a pulse
/// do. Taking the offset out digs a hole in such a slope, whose rim then looks like a peak.
bool risesBesideDc(const Spectra& spectra, Index member, const std::vector<double>& place);

} // namespace fftx
