#pragma once

#include "analysis/Spectra.h"

namespace fftx {

/// What peaks are measured through where no window is named. Its side lobes lie below -92 dB.
inline constexpr WindowSpec peakWindow{WindowKind::BlackmanHarris};
inline constexpr Index shortestForPeakWindow = 16;

/// A copy of unwindowed spectra as they would have been through peakWindow, along each axis that is long enough for it.
Spectra throughPeakWindow(const Spectra& plain);

/// Takes out the data's offset and all that the window leaks from it. An offset that is smaller than
/// `leastShare` of the rest of the signal stays, since a slow tone makes one of its own.
void removeOffset(Spectra& spectra, double leastShare);
constexpr double leastOffsetShare(bool usesOwnWindow) {
    return usesOwnWindow ? 0 : 0.3;
}

/// The copy in which peaks are sought: without its offset, and through peakWindow if no window is named.
Spectra spectraToSearch(const Spectra& spectra, bool usesOwnWindow);

} // namespace fftx
