#include "core/Dataset.h"

#include "core/Source.h"

#include <cmath>

namespace fftx {

std::string reciprocalUnit(const std::string& unit) {
    static const std::pair<std::string, std::string> pairs[] = {
        {"s", "Hz"}, {"ms", "kHz"}, {"µs", "MHz"}, {"ns", "GHz"}, {"", "cycles/sample"}};
    for (const auto& [interval, frequency] : pairs) {
        if (unit == interval)
            return frequency;
        if (unit == frequency)
            return interval;
    }
    return unit.starts_with("1/") ? unit.substr(2) : "1/" + unit;
}

Axis reciprocalAxis(const Axis& axis, Index length) {
    Axis result;
    result.unit = reciprocalUnit(axis.unit);
    // Reversed samples are a signal like any other, whose bins rise in frequency.
    result.step = 1 / (std::abs(axis.step) * static_cast<double>(length));
    result.origin = axis.centreFrequency;
    result.runsUpward = axis.runsUpward;
    const std::string suffix = " frequency";
    if (axis.name == "frequency")
        result.name = result.unit.empty() ? "sample" : "time";
    else if (axis.name.ends_with(suffix))
        result.name = axis.name.substr(0, axis.name.size() - suffix.size());
    else if (axis.name.empty() || axis.name == "time" || axis.name == "sample")
        result.name = "frequency";
    else
        result.name = axis.name + suffix;
    return result;
}

const Shape& Dataset::shape() const {
    return source ? source->shape() : values.shape();
}

DType Dataset::dtype() const {
    return source ? source->dtype() : values.dtype();
}

Array Dataset::view() const {
    return source ? Array(source->dtype(), Layout::packed(source->shape(), source->order()), nullptr, source) : values;
}

Dataset plainDataset(Array values, std::string name) {
    Dataset data;
    for (int axis = 0; axis < values.rank(); ++axis)
        data.axes.push_back({.name = values.rank() == 1 ? "sample" : "axis " + std::to_string(axis)});
    data.values = std::move(values);
    data.name = std::move(name);
    return data;
}

} // namespace fftx
