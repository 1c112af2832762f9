#include "compute/Staging.h"

#include <algorithm>

namespace fftx {

bool isPlainCopy(const Remap& remap) {
    return remap.from.dtype == remap.to.dtype && remap.from.layout.shape == remap.to.layout.shape &&
           !remap.from.planar && !remap.to.planar && remap.trend.coefficients.isNull() && !remap.code &&
           std::ranges::all_of(remap.roll, [](Index roll) { return roll == 0; }) &&
           std::ranges::all_of(remap.factors, &Array::isNull);
}

} // namespace fftx
