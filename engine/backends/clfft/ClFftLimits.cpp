#include "backends/clfft/ClFftLimits.h"

#include "core/DTypes.h"
#include "core/Lengths.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fftx {
namespace {

constexpr GroupLimits clFftFullLimits{256, Index{32} * 1024};

bool isPowerOfTwoLength(Index length) {
    return length == nextPowerOfTwo(length);
}

/// Before it transposes a matrix with a side that 64 divides, clFFT lengthens the shorter side by 64.
double clFftPadding(Index rows, Index columns) {
    return rows % 64 == 0 || columns % 64 == 0 ? 1 + 64 / static_cast<double>(std::min(rows, columns)) : 1;
}

/// A long axis becomes a matrix that is as square as one kernel allows, whose rows may be split again.
double clFftSplitPadding(Index length, Precision precision) {
    const Index longest = clFftSingleKernelLength(precision, clFftFullLimits);
    if (length <= longest)
        return 1;
    Index rows = 1;
    while (rows * rows < length && rows < longest)
        rows *= 2;
    while (rows > 2 && (length % rows != 0 || !isOneClFftKernel(rows, precision, clFftFullLimits)))
        --rows;
    return std::max(clFftPadding(rows, length / rows), clFftSplitPadding(length / rows, precision));
}

} // namespace

Index clFftSingleKernelLength(Precision precision, const GroupLimits& limits) {
    const Index values = std::min(limits.localBytes, clFftFullLimits.localBytes) / elementBytes(complexType(precision));
    return static_cast<Index>(std::bit_floor(static_cast<std::size_t>(values)));
}

bool suitsAllOfClFft(const GroupLimits& limits) {
    return limits.items >= clFftFullLimits.items && limits.localBytes >= clFftFullLimits.localBytes;
}

bool isOneClFftKernel(Index length, Precision precision, const GroupLimits& limits) {
    if (limits.items < 64 || limits.localBytes < 1024 || length > clFftSingleKernelLength(precision, limits))
        return false;
    // For other lengths it fills a work group with transforms, whatever local memory they take.
    if (limits.localBytes < clFftFullLimits.localBytes)
        return isPowerOfTwoLength(length);
    const std::vector<Index> factors = primeFactors(length);
    const Index largest = largestPrimeFactor(length);
    if (largest <= 7)
        return length % 105 != 0;
    // 11 and 13 go with no other odd prime, and their powers take work groups of 121 and 169.
    return largest <= 13 &&
           std::ranges::all_of(factors, [&](Index factor) { return factor == 2 || factor == largest; }) &&
           (length % 2 == 0 || largest * largest <= limits.items);
}

Index largestClFftBuffer(const Pass& pass, const GroupLimits& limits) {
    const Dim& last = pass.axes.back();
    const bool lastIsOneKernel = isOneClFftKernel(last.length, pass.precision, limits);
    if (pass.axes.size() == 1 && lastIsOneKernel)
        return 0;
    double share = 1;
    for (const Dim& axis : pass.axes)
        share = std::max(share, clFftSplitPadding(axis.length, pass.precision));
    const Index first = pass.axes.front().length;
    const bool hasPowersOfTwo = isPowerOfTwoLength(first) && isPowerOfTwoLength(last.length);
    if (pass.axes.size() == 1 && hasPowersOfTwo && last.inStride == 1 && last.outStride == 1) {
        // These two have kernels of their own: the first transposes nothing, and the second keeps half of each row.
        if (pass.kind == Kind::C2C && last.length <= 64 * clFftSingleKernelLength(pass.precision, limits))
            share = 1;
        if (pass.kind == Kind::R2C && last.length > 4096)
            share /= 2;
    } else if (pass.kind != Kind::C2C && lastIsOneKernel) {
        const Index bins = last.length / 2 + 1;
        share *= static_cast<double>(bins) / static_cast<double>(last.length);
    } else if (pass.kind == Kind::C2C && pass.axes.size() == 2 && hasPowersOfTwo && first != last.length &&
               first >= 32 && last.length >= 64 && std::max(first, last.length) > 512) {
        share = std::max(share, clFftPadding(first, last.length));
    }
    return static_cast<Index>(std::ceil(share * static_cast<double>(pass.complexBytes())));
}

} // namespace fftx
