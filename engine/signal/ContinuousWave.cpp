#include "signal/ContinuousWave.h"

#include "core/Text.h"
#include "signal/Components.h"

#include <algorithm>
#include <cctype>
#include <cmath>

namespace fftx {
namespace {

bool namesSampleNumber(const std::string& formula) {
    const std::string text = ' ' + lowercase(formula) + ' ';
    const auto isLetter = [&](std::size_t at) { return std::isalpha(static_cast<unsigned char>(text[at])) != 0; };
    for (std::size_t at = text.find('n'); at != std::string::npos; at = text.find('n', at + 1)) {
        if (!isLetter(at - 1) && !isLetter(at + 1))
            return true;
    }
    return false;
}

bool isContinuousComponent(const GeneratorSpec& component) {
    constexpr auto waves = nameList("tone", "chirp", "square", "sawtooth", "grating", "gaussian", "zoneplate");
    const auto valueOf = [&](const std::string& parameter, double usual) {
        const auto given = component.parameters.find(parameter);
        return given == component.parameters.end() ? usual : given->second;
    };
    const std::string& name = generatorInfo(component.name).name;
    return valueOf("gain", 1) == 0 || std::ranges::count(waves, name) > 0 ||
           (name == "tones" && valueOf("noise", 0) == 0) ||
           (name == "formula" && !namesSampleNumber(textOf(component)));
}

} // namespace

bool hasContinuousForm(const GeneratorSpec& sum) {
    return !sum.name.empty() && std::ranges::all_of(componentsOf(sum), isContinuousComponent);
}

double highestNamedCycles(const GeneratorSpec& sum, const Shape& shape) {
    double highest = 0;
    for (const SignalParameter& parameter : signalParameters(sum, shape)) {
        if (parameter.measure == ParameterMeasure::Cycles)
            highest = std::max(highest, std::abs(parameter.value));
    }
    return highest;
}

} // namespace fftx
