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

/// "100 of 4096 coefficients (2.44%) hold 99% of the energy; the error is 10%"
std::string describeKeptShare(const KeptShare& share);

/// Where the settings give no count.
constexpr Index defaultKeptCount(Index points) {
    return (points + 99) / 100;
}

} // namespace fftx
