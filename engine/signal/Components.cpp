#include "signal/Components.h"

#include "signal/Formula.h"
#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

bool isOneOfNames(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}

/// Parameters of one name mean the same in every generator, but for a zone plate's frequency.
ParameterMeasure measureOfParameter(std::string_view generator, std::string_view name) {
    if (name.starts_with("frequency") || isOneOfNames(name, {"start", "stop"}))
        return generator == "zoneplate" ? ParameterMeasure::CyclesPerSample : ParameterMeasure::Cycles;
    if (isOneOfNames(name,
                     {"width", "height", "spacing", "diameter", "sigma", "size", "softness", "shift", "position"}))
        return ParameterMeasure::Samples;
    return isOneOfNames(name, {"angle", "tilt", "phase"}) ? ParameterMeasure::Angle : ParameterMeasure::Number;
}

} // namespace

std::vector<GeneratorSpec> componentsOf(const GeneratorSpec& sum) {
    std::vector<GeneratorSpec> components{{sum.name, sum.parameters, sum.text}};
    components.insert(components.end(), sum.added.begin(), sum.added.end());
    return components;
}

GeneratorSpec sumOf(std::vector<GeneratorSpec> components) {
    if (components.empty() || components.size() > mostComponents)
        throw Error(ErrorCode::Usage, fmt::format("A signal has 1 to {} components.", mostComponents),
                    "For more, write a formula.");
    GeneratorSpec sum = std::move(components.front());
    sum.added.assign(components.begin() + 1, components.end());
    return sum;
}

GeneratorSpec& componentAt(GeneratorSpec& sum, std::size_t index) {
    return index == 0 ? sum : sum.added.at(index - 1);
}

const GeneratorInfo& generatorInfo(std::string_view name) {
    return generatorNamed(name).info;
}

std::string textOf(const GeneratorSpec& component) {
    return component.text.value_or(generatorInfo(component.name).exampleText);
}

bool liesAboutTheMiddle(const GeneratorSpec& sum) {
    std::vector<GeneratorSpec> shapes = componentsOf(sum);
    std::erase_if(shapes, [](const GeneratorSpec& component) { return component.name == "noise"; });
    return !shapes.empty() && std::ranges::all_of(shapes, [](const GeneratorSpec& shape) {
        return shape.name == "formula"
                   ? countsFromTheMiddle(textOf(shape))
                   : isOneOfNames(shape.name, {"pulse", "gaussian", "checkerboard", "disc", "polygon", "slits",
                                               "zoneplate", "trace", "aperture"});
    });
}

std::vector<SignalParameter> signalParameters(const GeneratorSpec& sum, const Shape& shape) {
    const Shape& lengths = shape.empty() ? generatorInfo(sum.name).defaultShape : shape;
    const std::vector<GeneratorSpec> components = componentsOf(sum);
    std::vector<SignalParameter> parameters;
    for (std::size_t i = 0; i < components.size(); ++i) {
        const auto& given = components[i].parameters;
        std::vector<ParameterInfo> infos = generatorParameters(components[i].name, lengths);
        if (components.size() > 1 || given.contains("gain"))
            infos.push_back(gainParameter());
        for (const ParameterInfo& info : infos) {
            parameters.push_back({i == 0 ? info.name : fmt::format("{}.{}", i + 1, info.name), i, info,
                                  given.contains(info.name) ? given.at(info.name) : info.defaultValue,
                                  measureOfParameter(components[i].name, info.name)});
        }
    }
    return parameters;
}

void setSignalParameter(GeneratorSpec& sum, const Shape& shape, std::string_view key, double value) {
    std::vector<std::string> keys;
    for (const SignalParameter& parameter : signalParameters(sum, shape)) {
        if (parameter.key == key) {
            componentAt(sum, parameter.component).parameters[parameter.info.name] =
                parameter.info.isInteger ? std::round(value) : value;
            return;
        }
        keys.push_back(parameter.key);
    }
    throw Error(ErrorCode::Usage, fmt::format("The signal has no parameter \"{}\".", key),
                fmt::format("It has {}.", fmt::join(keys, ", ")));
}

} // namespace fftx
