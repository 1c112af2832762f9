#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// What is left when only the strongest coefficients are kept. Counts are of the full spectra of the whole batch.
struct KeptShare {
    Index kept = 0;
    Index total = 0;
    double energy = 1;
    /// The relative L2 distance of the result from the input.
    double error = 0;
};

} // namespace fftx
