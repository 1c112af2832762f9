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

/// A long axis becomes a matrix that is as square as one kernel allows. Its rows may be split again, and are then
/// padded even if the matrix is not.
double clFftSplitPadding(Index length, Precision precision, bool padsMatrix = true) {
    const Index longest = clFftSingleKernelLength(precision, clFftFullLimits);
    if (length <= longest)
        return 1;
    Index rows = 1;
    while (rows * rows < length && rows < longest)
        rows *= 2;
    while (rows > 2 && (length % rows != 0 || !isOneClFftKernel(rows, precision, clFftFullLimits)))
        --rows;
    return std::max(padsMatrix ? clFftPadding(rows, length / rows) : 1, clFftSplitPadding(length / rows, precision));
}

bool isPackedPowerOfTwo(const Dim& axis) {
    return isPowerOfTwoLength(axis.length) && axis.inStride == 1 && axis.outStride == 1;
}

// These two give the largest buffer as a multiple of Pass::complexBytes().

double complexClFftShare(const Pass& pass) {
    const Index first = pass.axes.front().length;
    const Dim& last = pass.axes.back();
    if (pass.axes.size() == 1) {
        const bool runsInBlocks =
            isPackedPowerOfTwo(last) && last.length <= 64 * clFftSingleKernelLength(pass.precision, clFftFullLimits);
        return clFftSplitPadding(last.length, pass.precision, !runsInBlocks);
    }
    const bool transposes = pass.axes.size() == 2 && isPowerOfTwoLength(first) && isPackedPowerOfTwo(last) &&
                            first >= 32 && last.length >= 64;
    double share =
        transposes && first != last.length && std::max(first, last.length) > 512 ? clFftPadding(first, last.length) : 1;
    for (const Dim& axis : pass.axes)
        share = std::max(share, clFftSplitPadding(axis.length, pass.precision, transposes));
    return share;
}

double realClFftShare(const Pass& pass) {
    const Dim& halved = pass.axes.back();
    if (pass.kind == Kind::R2C && pass.axes.size() == 1 && isPackedPowerOfTwo(halved) && halved.length > 4096)
        return clFftSplitPadding(halved.length, pass.precision) / 2;
    // Rows that take several kernels are made complex. The other axes work on the half spectrum.
    double share = isOneClFftKernel(halved.length, pass.precision, clFftFullLimits)
                       ? 0
                       : clFftSplitPadding(halved.length, pass.precision, false);
    const Index bins = halved.length / 2 + 1;
    const double half = static_cast<double>(bins) / static_cast<double>(halved.length);
    for (std::size_t axis = 0; axis + 1 < pass.axes.size(); ++axis)
        share = std::max(share, half * clFftSplitPadding(pass.axes[axis].length, pass.precision));
    return share;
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
    if (pass.axes.size() == 1 && isOneClFftKernel(pass.axes.front().length, pass.precision, limits))
        return 0;
    const double share = pass.kind == Kind::C2C ? complexClFftShare(pass) : realClFftShare(pass);
    return static_cast<Index>(std::ceil(share * static_cast<double>(pass.complexBytes())));
}

} // namespace fftx
