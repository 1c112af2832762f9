#include "compute/Remap.h"

#include "core/Layouts.h"

#include <algorithm>

namespace fftx {

RemapLoop loopOf(const Remap& remap) {
    RemapLoop loop{remap.from.layout, remap.to.layout, axesByStride(remap.to.layout)};
    bool isPlain = loop.from.shape == loop.to.shape && remap.projection.axes.empty() &&
                   remap.trend.coefficients.isNull() && !remap.code;
    for (const int axis : loop.axes)
        isPlain = isPlain && remap.rollOf(axis) == 0 && !remap.hasFactor(axis);
    if (isPlain) {
        simplifyTogether(loop.from, loop.to);
        loop.axes.assign(loop.to.shape.size(), -1);
    } else {
        loop.from = permuted(loop.from, loop.axes);
        loop.to = permuted(loop.to, loop.axes);
    }
    return loop;
}

bool worksInComplex(const Remap& remap) {
    return isComplex(remap.from.dtype) ||
           std::ranges::any_of(remap.factors, [](const Array& table) { return isComplex(table.dtype()); });
}

} // namespace fftx
