#pragma once

#include "analysis/Spectra.h"

namespace fftx {

struct FittedTone {
    /// In bins.
    double place = 0;
    /// Two-sided.
    double level = 0;
};

/// How far from its place resolveCloseTones() looks, in bins: as far as a low-leakage window blurs.
inline constexpr double closeToneReach = 5;

/// Fits steady sinusoids to the bins around `place` of one unwindowed trace, which tells apart what a window would
/// blur: neighbouring tones, a tone and its mirror image, or a slow tone and the offset. Gives only those that stand
/// clear of what the fit leaves unexplained, so nothing for noise or a wandering tone.
std::vector<FittedTone> resolveCloseTones(const Spectra& plain, Index member, double place);

} // namespace fftx
