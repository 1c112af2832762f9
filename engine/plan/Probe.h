#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// For self-tests: guard bytes round every buffer, and an output that is a strided view of a larger buffer.
struct Probe {
    bool guarded = false;
    /// For each axis, the step of the view; empty for a packed output. Out of place only.
    Shape outputSteps;
    Index outputOffset = 0;

    bool operator==(const Probe&) const = default;
};

} // namespace fftx
