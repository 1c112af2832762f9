#pragma once

#include "analysis/Spectra.h"

namespace fftx {

/// The noise in the spectrum of one trace.
class NoiseFloor {
public:
    /// `spectra` has one member, whose levels are the mean or the maximum of this many independent segments.
    NoiseFloor(const Spectra& spectra, double segments);

    /// Whether the top at this place, in bins, is higher than noise alone would reach. The noise is the lower of that
    /// nearby and that overall, so that neither a broad peak nor a weak one in a quiet band is mistaken for it.
    bool isClearedAt(double place) const;

private:
    double powerAt(Index bin) const;

    std::vector<double> m_powers;
    Index m_length;
    double m_median;
    /// How far above its median the highest bin of noise may lie.
    double m_reach;
};

} // namespace fftx
