#pragma once

#include "analysis/Peaks.h"

namespace fftx {

/// A ring-down lies where the window is nearly zero, so it is measured without. So then are the other peaks that come
/// and go, which would not compare with it otherwise.
void addTransients(const Spectra& plain, const Spectra& windowed, const PeakSearch& search, std::vector<Peak>& peaks);

} // namespace fftx
