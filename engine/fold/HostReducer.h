#pragma once

#include "fold/SegmentReducer.h"

namespace fftx {

/// On all cores. FFTW takes one segment at a time, so that it never leaves the cache. Any other library gets many at
/// once, which travel to its device and back.
std::shared_ptr<SegmentReducer> makeHostReducer(const FoldSteps& steps,
                                                const TransformOptions& options = {.backend = Backend::Fftw});

} // namespace fftx
