#include "core/Lengths.h"

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

/// Calls `visit` with each product of powers of 3, 5 and 7 up to `limit`.
template <class Visit>
void forEachOddFastLength(Index limit, Visit visit) {
    for (Index sevens = 1; sevens <= limit; sevens *= 7) {
        for (Index fives = sevens; fives <= limit; fives *= 5) {
            for (Index odd = fives; odd <= limit; odd *= 3)
                visit(odd);
        }
    }
}

} // namespace

std::vector<Index> primeFactors(Index length) {
    std::vector<Index> factors;
    for (Index factor = 2; factor <= length / factor; ++factor) {
        for (; length % factor == 0; length /= factor)
            factors.push_back(factor);
    }
    if (length > 1)
        factors.push_back(length);
    return factors;
}

Index largestPrimeFactor(Index length) {
    return length > 1 ? primeFactors(length).back() : 1;
}

Index nextPowerOfTwo(Index length) {
    return static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(length)));
}

Index nextFastLength(Index length) {
    Index best = nextPowerOfTwo(length);
    forEachOddFastLength(best,
                         [&](Index odd) { best = std::min(best, odd * nextPowerOfTwo((length + odd - 1) / odd)); });
    return best;
}

Index previousFastLength(Index length) {
    Index best = 1;
    forEachOddFastLength(length, [&](Index odd) {
        best = std::max(best, odd * static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(length / odd))));
    });
    return best;
}

} // namespace fftx
