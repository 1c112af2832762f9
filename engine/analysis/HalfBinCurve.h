#pragma once

#include <fftexplorer/Array.h>

#include <span>

namespace fftx {

/// The power of a trace near one bin, from its levels at every half bin. Those are just enough to fix it, since the
/// power of N samples is the transform of a correlation over 2 N.
class HalfBinCurve {
public:
    /// `levels` go once round the spectrum, and must outlive this. `areHeld` is as for Spectra.
    HalfBinCurve(std::span<const double> levels, Index centre, bool areHeld);

    /// `place` is in bins.
    double powerAt(double place) const;

private:
    double powerOf(Index halfBin) const;

    std::span<const double> m_levels;
    /// The half bins on each side that take part.
    Index m_reach;
};

} // namespace fftx
