#pragma once

#include "fold/SegmentReducer.h"

namespace fftx {

/// On all cores. FFTW takes one segment at a time, so that it never leaves the cache. Any other library gets many at
/// once, which travel to its device and back.
std::shared_ptr<SegmentReducer> makeHostReducer(const FoldSteps& steps,
                                                const TransformOptions& options = {.backend = Backend::Fftw});

/// Has FFTW try its algorithms for later reducers of steps that are worth it. The first time on a computer takes a
/// tenth of a second or more, and saves about a quarter of each transform.
void measureFftwFor(const FoldSteps& steps);

} // namespace fftx
