#include "plan/Hermitian.h"

#include "analysis/Accuracy.h"
#include "compute/host/HostCompute.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Spec.h"

#include <cmath>

namespace fftx {
namespace {

Array selfMirroredBins(const Array& halfSpectrum, const TransformSpec& spec) {
    const Index length = spec.shape[halvedAxis(spec)];
    std::vector<Slice> slices(spec.shape.size());
    slices[halvedAxis(spec)] = length % 2 == 0 ? Slice{0, {}, length / 2} : Slice{0, 1};
    return halfSpectrum.sliced(slices);
}

Array projectedBins(const Array& bins, const TransformSpec& spec) {
    // With a real length of 2, the two planes that are left both count as self-mirrored.
    return remapped(*hostCompute(), bins,
                    {.to = {DType::Complex128, Layout::packed(bins.shape())}, .projection = {spec.axes, 2}});
}

} // namespace

bool isHermitian(const Array& halfSpectrum, const TransformSpec& spec) {
    const Array bins = selfMirroredBins(halfSpectrum, spec);
    const double epsilon = std::ldexp(1.0, spec.precision == Precision::Single ? -23 : -52);
    return deviationOf(bins.copy(DType::Complex128), projectedBins(bins, spec)).relativeL2 <= epsilon;
}

void makeHermitian(const Array& halfSpectrum, const TransformSpec& spec) {
    const Array bins = selfMirroredBins(halfSpectrum, spec);
    if (isFloating(bins.dtype()) && isNonOverlapping(halfSpectrum.layout()))
        return projectedBins(bins, spec).copyTo(bins);
    // Integers cannot hold a mean, nor can an element that stands in two places. Zeros suit any.
    Array::zeros(bins.dtype(), {1}).viewed({bins.shape(), Shape(bins.shape().size())}).copyTo(bins);
}

} // namespace fftx
