#include "backends/cufft/CudaCopy.h"

#include "core/DTypes.h"

#include <algorithm>

namespace fftx {
namespace {

constexpr const char* cudaCopyText =
#include "Copy.ptx.inc"
    ;

std::int64_t roleInProjection(const HermitianProjection& projection, int axis) {
    if (std::ranges::count(projection.axes, axis) == 0)
        return 0;
    return axis == projection.axes.back() ? projection.realLength : -1;
}

} // namespace

CudaCopyShape cudaCopyShapeOf(const Remap& remap) {
    const RemapLoop loop = loopOf(remap);
    const DType dtype = remap.to.dtype;
    CudaCopyShape shape{
        .count = elementCount(loop.to.shape), .rank = loop.to.rank(), .parts = isComplex(dtype) ? 2 : 1};
    if (precisionOf(dtype) == Precision::Single)
        shape.scale.inSingle = static_cast<float>(remap.scale);
    else
        shape.scale.inDouble = static_cast<double>(remap.scale);
    for (int axis = 0; axis < loop.to.rank(); ++axis)
        shape.axes.at(loop.to.rank() - 1 - axis) = {loop.to.shape[axis], loop.from.strides[axis] * elementBytes(dtype),
                                                    loop.to.strides[axis] * elementBytes(dtype),
                                                    roleInProjection(remap.projection, loop.axes[axis])};
    return shape;
}

std::string cudaCopyPtx(Precision precision) {
    constexpr std::string_view placeholder = "REAL";
    std::string text = cudaCopyText;
    for (std::size_t at = 0; (at = text.find(placeholder, at)) != std::string::npos;)
        text.replace(at, placeholder.size(), precision == Precision::Single ? "f32" : "f64");
    return text;
}

} // namespace fftx
