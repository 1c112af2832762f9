#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// Repeated measurements of one step.
struct Duration {
    double medianMs = 0;
    /// The interquartile range.
    double spreadMs = 0;
    int runs = 0;

    /// Other work may have disturbed it.
    bool isUnsteady() const { return spreadMs > medianMs / 4; }
};

struct TimingReport {
    /// Measured once: planning and compiling, with whatever the driver's cache saved.
    double planMs = 0;
    Duration upload;
    Duration transform;
    Duration download;
    double gflops = 0;
    /// A device copy of the input, the ceiling for a transform that makes one pass over memory.
    Duration copy;
};

struct ErrorReport {
    double relativeL2 = 0;
    double maxAbs = 0;
    double limit = 0;
    bool pass = false;
    /// FFTW's own relative L2 error at the job's precision.
    double fftwRelativeL2 = 0;
    /// How many transforms of the batch were checked: the first ones.
    Index checkedTransforms = 0;
    Index totalTransforms = 0;
};

} // namespace fftx
