#pragma once

#include "signal/Generators.h"

// A generated signal as a list of components, and their parameters as one flat list.
namespace fftx {

inline constexpr std::size_t mostComponents = 16;

std::vector<GeneratorSpec> componentsOf(const GeneratorSpec& sum);
/// Throws ErrorCode::Usage for none, or more than mostComponents.
GeneratorSpec sumOf(std::vector<GeneratorSpec> components);
/// Counts from 0, which is `sum` itself.
GeneratorSpec& componentAt(GeneratorSpec& sum, std::size_t index);

const GeneratorInfo& generatorInfo(std::string_view name);
/// The component's text, or else its generator's example.
std::string textOf(const GeneratorSpec& component);

/// Whether it is drawn about the middle sample, but for any noise. A wave's phase counts from the first.
bool liesAboutTheMiddle(const GeneratorSpec& sum);

/// What a parameter counts. Cycles are those across the whole signal.
enum class ParameterMeasure { Number, Angle, Samples, Cycles, CyclesPerSample };

struct SignalParameter {
    /// "frequency" for the first component, "2.frequency" for the second.
    std::string key;
    std::size_t component = 0;
    ParameterInfo info;
    double value = 0;
    ParameterMeasure measure = ParameterMeasure::Number;
};

/// What a user can vary at this shape. Each component of a sum also has a gain.
std::vector<SignalParameter> signalParameters(const GeneratorSpec& sum, const Shape& shape);
/// Rounds the value if the parameter is a whole number. Throws ErrorCode::Usage for an unknown key.
void setSignalParameter(GeneratorSpec& sum, const Shape& shape, std::string_view key, double value);

} // namespace fftx
