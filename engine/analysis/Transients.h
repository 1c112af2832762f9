#pragma once

#include "analysis/PeakBins.h"
#include "analysis/Peaks.h"

namespace fftx {

/// A ring-down lies where the window is nearly zero, so it is measured without. So then are the other peaks that come
/// and go, which would not compare with it otherwise. `strongest` are bins of `plain`.
void addTransients(const Spectra& plain, const Spectra& windowed, const std::vector<PeakBin>& strongest,
                   const PeakSearch& search, std::vector<Peak>& peaks);

} // namespace fftx
