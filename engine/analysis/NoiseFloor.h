#pragma once

#include "analysis/Spectra.h"

namespace fftx {

/// The noise in the spectrum of one trace, image or volume.
class NoiseFloor {
public:
    /// `spectra` has one member, whose levels are the mean or the maximum of this many independent segments.
    NoiseFloor(const Spectra& spectra, double segments);

    /// Whether the top at this place, in bins, is higher than noise alone would reach. The noise is the lower of that
    /// nearby and that overall, so that neither a broad peak nor a weak one in a quiet band is mistaken for it.
    bool isClearedAt(const std::vector<double>& place) const;

private:
    double powerAt(const Shape& bin) const { return m_powers[m_layout.cellOf(bin).offset]; }
    /// Whether a top of an averaged trace is only the noise on the slope of a higher one.
    bool isRipple(Index bin) const;

    /// Only for its cellOf().
    Spectra m_layout;
    std::vector<double> m_powers;
    bool m_isAveraged;
    double m_median;
    /// How far above its median the highest bin of noise may lie.
    double m_reach;
};

} // namespace fftx
