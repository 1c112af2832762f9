#include "analysis/Units.h"

#include "core/Dataset.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace fftx {
namespace {

constexpr std::array<std::string_view, 10> siPrefixes{"f", "p", "n", "µ", "m", "", "k", "M", "G", "T"};
constexpr int unprefixedIndex = 5;

std::optional<ScaledUnit> prefixedUnit(const std::string& unit, double size) {
    for (const std::string_view base : {"s", "Hz", "m", "V", "A", "W", "Pa"}) {
        if (!unit.ends_with(base))
            continue;
        const auto given = std::ranges::find(siPrefixes, std::string_view(unit).substr(0, unit.size() - base.size()));
        if (given == siPrefixes.end())
            continue;
        const int from = static_cast<int>(given - siPrefixes.begin());
        // The allowance makes 999.9999 Hz, which prints as 1000, a kilohertz.
        int to = from + static_cast<int>(std::floor(std::log10(size * (1 + 1e-6)) / 3));
        if (base == "s") // Nobody reads kiloseconds.
            to = std::min(to, unprefixedIndex);
        if (to >= 0 && to < std::ssize(siPrefixes))
            return ScaledUnit{std::pow(1000.0, to - from), fmt::format("{}{}", siPrefixes[to], base)};
    }
    return {};
}

std::string superscriptNumber(int number) {
    static constexpr std::array<std::string_view, 10> digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (char character : std::to_string(number))
        text += character == '-' ? "⁻" : digits[character - '0'];
    return text;
}

} // namespace

ScaledUnit scaledUnit(const std::string& unit, double size) {
    if (!std::isnormal(size))
        return {1, unit};
    size = std::abs(size);
    if (const auto prefixed = prefixedUnit(unit, size))
        return *prefixed;
    if (size >= 1e-2 && size < 1e5)
        return {1, unit};
    const int exponent = 3 * static_cast<int>(std::floor(std::log10(size) / 3));
    return {std::pow(10.0, exponent), "×10" + superscriptNumber(exponent) + (unit.empty() ? "" : " ") + unit};
}

std::optional<ScaledUnit> calendarUnit(const std::string& unit, double size) {
    struct Span {
        const char* name;
        double seconds;
        /// The count from which it is the unit of choice.
        double least;
    };
    if ((unit != "s" && unit != "Hz") || !std::isnormal(size))
        return {};
    const double seconds = unit == "s" ? std::abs(size) : 1 / std::abs(size);
    for (const Span& span : {Span{"year", 365.25 * 86400, 0.2}, Span{"day", 86400, 2}, Span{"h", 3600, 3}}) {
        if (seconds >= span.least * span.seconds)
            return unit == "s" ? ScaledUnit{span.seconds, span.name}
                               : ScaledUnit{1 / span.seconds, reciprocalUnit(span.name)};
    }
    return {};
}

std::string formatQuantity(double value, const std::string& unit, int digits) {
    if (std::isnan(value))
        return "NaN";
    if (const auto calendar = calendarUnit(unit, value))
        return formatQuantity(value / calendar->factor, calendar->unit, digits);
    ScaledUnit scaled{1, unit.starts_with("1/") ? unit.substr(1) : unit};
    if (std::isnormal(value))
        scaled = prefixedUnit(unit, std::abs(value)).value_or(scaled);
    // Adding zero turns -0 into 0.
    const std::string number = fmt::format("{:.{}g}", value / scaled.factor + 0.0, digits);
    const bool isPlural = (unit == "year" || unit == "day") && number != "1";
    return fmt::format("{}{}{}{}", number, scaled.unit.empty() ? "" : " ", scaled.unit, isPlural ? "s" : "");
}

std::string periodUnit(const std::string& frequencyUnit) {
    const std::string unit = reciprocalUnit(frequencyUnit);
    return unit.empty() ? "samples" : unit;
}

std::string formatPeriod(double frequency, const std::string& frequencyUnit, int digits) {
    return formatQuantity(1 / std::abs(frequency), periodUnit(frequencyUnit), digits);
}

int digitsToResolve(double value, double resolution) {
    const double ratio = std::abs(value / resolution);
    return std::isnormal(ratio) ? std::clamp(static_cast<int>(std::ceil(std::log10(ratio))) + 2, 4, 15) : 4;
}

std::string squaredUnit(const std::string& unit) {
    if (unit.empty())
        return unit;
    return unit.find_first_of("/^ ") == std::string::npos ? unit + "²" : "(" + unit + ")²";
}

std::string withUnit(const std::string& name, const std::string& unit) {
    return unit.empty() ? name : name + " (" + unit + ")";
}

} // namespace fftx
