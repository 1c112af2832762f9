#include "core/Text.h"
#include "signal/Components.h"
#include "signal/GeneratorDefinition.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Cuts at each "+" that is outside brackets and is not the sign of a number or of its exponent.
std::vector<std::string_view> componentTexts(std::string_view text) {
    std::vector<std::string_view> parts;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < text.size() && depth >= 0; ++i) {
        depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
        if (depth == 0 && text[i] == '+' && text.find_first_of("0123456789.", i) != i + 1) {
            parts.push_back(text.substr(start, i - start));
            start = i + 1;
        }
    }
    if (depth != 0)
        throw Error(ErrorCode::Usage, "The brackets do not match.", "Write a formula as formula(sin(2*pi*5*t)).");
    parts.push_back(text.substr(start));
    return parts;
}

GeneratorSpec parseComponent(std::string_view text) {
    const std::size_t nameEnd = std::min(text.find_first_of(":("), text.size());
    const GeneratorInfo& info = generatorNamed(trimmed(text.substr(0, nameEnd))).info;
    GeneratorSpec spec{info.name};
    text.remove_prefix(nameEnd);
    if (text.starts_with('(') && !info.exampleText.empty()) {
        const std::size_t close = text.rfind(')');
        spec.text = text.substr(1, close - 1);
        text = trimmed(text.substr(close + 1));
    }
    if (text.empty())
        return spec;
    const std::string advice = info.exampleText.empty()
                                   ? "Write it as tones:frequency=10.5,amplitude=2, with a decimal point."
                                   : "Text goes in brackets, and parameters after it: formula(sin(2*pi*a*t)):a=10.5";
    for (const std::string_view pair : split(text.substr(text.starts_with(':') ? 1 : 0), ',')) {
        const std::size_t equals = pair.find('=');
        if (equals == std::string_view::npos || !text.starts_with(':'))
            throw Error(ErrorCode::Usage, fmt::format("\"{}\" is not a parameter with a value.", pair), advice);
        spec.parameters[lowercase(trimmed(pair.substr(0, equals)))] = parseNumber(pair.substr(equals + 1));
    }
    parameterValues(spec, {});
    return spec;
}

} // namespace

GeneratorSpec parseGenerator(std::string_view text) {
    std::vector<GeneratorSpec> components;
    for (const std::string_view part : componentTexts(text))
        components.push_back(parseComponent(part));
    return sumOf(std::move(components));
}

std::string formatGenerator(const GeneratorSpec& spec) {
    std::string text = spec.text ? fmt::format("{}({})", spec.name, *spec.text) : spec.name;
    char separator = ':';
    for (const auto& [name, value] : spec.parameters) {
        text += fmt::format("{}{}={}", separator, name, value);
        separator = ',';
    }
    for (const GeneratorSpec& component : spec.added)
        text += '+' + formatGenerator(component);
    return text;
}

} // namespace fftx
