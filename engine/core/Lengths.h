#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// Ascending, with repeats; empty for 1.
std::vector<Index> primeFactors(Index length);
Index largestPrimeFactor(Index length);

Index nextPowerOfTwo(Index length);
/// The nearest length at or above, or at or below, whose prime factors are all 2, 3, 5 or 7.
Index nextFastLength(Index length);
Index previousFastLength(Index length);

} // namespace fftx
