#include "signal/Components.h"

#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace fftx {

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
                                  given.contains(info.name) ? given.at(info.name) : info.defaultValue});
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
