#include "products/Kinds.h"

#include <algorithm>

namespace fftx::product {

Array Levels::derive(const Inputs& inputs) const {
    Result result = *of;
    result.output = inputs.at(0);
    return measuredLevels(result, options);
}

std::optional<Rescaling> Levels::rescaling() const {
    const LevelRule rule = levelRule(*of, options);
    if (rule.averagedAxis >= 0 || rule.foldGain != 1 || hasEmptySegments(*of))
        return {};
    return Rescaling{rule.gain, true, rule.squared};
}

Array LevelledBins::derive(const Inputs& inputs) const {
    const LevelRule rule = levelRule(*of, options);
    return scaledAlong(inputs.at(0), std::max(rule.foldedAxis, 0), [&](Index bin) { return rule.gainAt(bin); });
}

std::optional<Rescaling> LevelledBins::rescaling() const {
    const LevelRule rule = levelRule(*of, options);
    return rule.foldGain == 1 ? std::optional(Rescaling{rule.gain}) : std::nullopt;
}

Array Scaled::derive(const Inputs& inputs) const {
    return scaledAlong(inputs.at(0), axis, [&](Index at) { return factors[at % factors.size()]; });
}

std::optional<Rescaling> Scaled::rescaling() const {
    return factors.size() == 1 ? std::optional(Rescaling{factors.front()}) : std::nullopt;
}

Array Strongest::derive(const Inputs& inputs) const {
    const Array value = Array::uninitialized(DType::Float64, {1});
    *value.data<double>() = largestMagnitude(inputs.at(0).sliced(part));
    return value;
}

Array Picked::derive(const Inputs& inputs) const {
    Array values = Array::uninitialized(DType::Float64, {std::ssize(elements)});
    std::ranges::transform(elements, values.data<double>(),
                           [&](const Shape& element) { return std::abs(inputs.at(0).value(element)); });
    return values;
}

} // namespace fftx::product
