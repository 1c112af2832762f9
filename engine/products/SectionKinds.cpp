#include "analysis/Profiles.h"
#include "products/Kinds.h"
#include "products/Relations.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace fftx::product {

Array Sum::derive(const Inputs& inputs) const {
    return sumAlong(inputs.at(0), section, axis, quantity);
}

Array RadialAverage::derive(const Inputs& inputs) const {
    return radialAverage(inputs.at(0), section, steps, arePowers);
}

Array LineProfile::derive(const Inputs& inputs) const {
    return lineProfile(inputs.at(0), section, steps, degrees);
}

Array Projection::derive(const Inputs& inputs) const {
    // Given the sums themselves as a second input, it is their transform.
    if (inputs.size() > 1)
        return transformOfProjection(inputs[1], section, steps, degrees);
    return projection(inputs.at(0), section, steps, degrees);
}

Array UnwrappedPhase::derive(const Inputs& inputs) const {
    if (inputs.size() > 2)
        return unwrappedWhereCoherent(inputs.at(0), inputs.at(2), section, roundOff * *inputs.at(1).data<double>(),
                                      anchor);
    return unwrappedPhase(inputs.at(0), section, roundOff * *inputs.at(1).data<double>(), anchor);
}

Array LevelDifference::derive(const Inputs& inputs) const {
    const auto levelsOf = [&](std::size_t input) {
        const FrameRequest whole = wholeRequest(sections.at(input), Quantity::Magnitude);
        Array levels = renderFrame(inputs.at(input), whole).values.copy(DType::Float64);
        if (isInDecibels) {
            const double floor = std::max(std::pow(roundOff, arePowers ? 2 : 1) * largestMagnitude(levels), 1e-300);
            for (double& level : std::span(levels.data<double>(), levels.size()))
                level = (arePowers ? 10 : 20) * std::log10(std::max(level, floor));
        }
        return levels;
    };
    Array levels = levelsOf(0);
    const Array others = levelsOf(1);
    if (levels.shape() != others.shape())
        throw Error(ErrorCode::Usage, "The results have different bins, so they cannot be subtracted.");
    auto* const first = levels.data<double>();
    std::transform(first, first + levels.size(), others.data<double>(), first, std::minus<>());
    return levels;
}

} // namespace fftx::product
