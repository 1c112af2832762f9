#pragma once

#include "fold/FoldPlan.h"
#include "signal/Windows.h"

#include <numbers>

namespace fftx {

/// A lane's window as complex numbers, turned where that moves its bins by half a bin.
template <class Real>
std::vector<Real> complexWeightsOf(const FoldLane& lane, Index segment) {
    using Wide = std::common_type_t<Real, double>;
    std::vector<Real> numbers;
    numbers.reserve(2 * segment);
    const Wide turn = lane.isBetweenBins ? -std::numbers::pi_v<Wide> / static_cast<Wide>(segment) : 0;
    for (Wide n = 0; const double weight : windowWeights(lane.window, segment)) {
        numbers.push_back(static_cast<Real>(weight * std::cos(turn * n)));
        numbers.push_back(static_cast<Real>(weight * std::sin(turn * n)));
        ++n;
    }
    return numbers;
}

} // namespace fftx
