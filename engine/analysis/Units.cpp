#include "analysis/Units.h"

#include "core/Dataset.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace fftx {
namespace {

constexpr std::array<std::string_view, 10> siPrefixes{"f", "p", "n", "µ", "m", "", "k", "M", "G", "T"};
constexpr int unprefixedIndex = 5;

std::optional<ScaledUnit> prefixedUnit(const std::string& unit, double size) {
    if (auto length = lengthUnit(unit, size))
        return length;
    for (const std::string_view base : {"V/√Hz", "A/√Hz", "Pa/√Hz", "s", "Hz", "V", "A", "W", "Pa"}) {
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

struct UnitParts {
    int exponent = 0;
    std::string_view unprefixed;
};

/// "mm/s" is 10⁻³ "m/s". Only known symbols take a prefix, or "min" would be a thousandth of an inch.
UnitParts splitPrefix(std::string_view unit) {
    constexpr auto prefixes = std::to_array<std::pair<std::string_view, int>>({{"f", -15},
                                                                               {"p", -12},
                                                                               {"n", -9},
                                                                               {"µ", -6},
                                                                               {"μ", -6},
                                                                               {"u", -6},
                                                                               {"m", -3},
                                                                               {"c", -2},
                                                                               {"h", 2},
                                                                               {"k", 3},
                                                                               {"M", 6},
                                                                               {"G", 9},
                                                                               {"T", 12}});
    constexpr auto symbols = std::to_array<std::string_view>(
        {"V",   "Vrms", "Vpp", "A", "Arms", "W", "VA",  "Wh",  "Ah",  "J",  "eV",  "Ω",
         "Ohm", "ohm",  "S",   "F", "C",    "T", "G",   "N",   "Nm",  "Pa", "bar", "Hz",
         "s",   "m",    "g",   "K", "L",    "l", "rad", "deg", "dps", "Jy", "Sv",  "mol"});
    // A "g" may be an acceleration, which a "kg" never is.
    if (unit.starts_with("kg"))
        return {0, unit};
    for (const auto& [prefix, exponent] : prefixes) {
        if (!unit.starts_with(prefix))
            continue;
        const std::string_view rest = unit.substr(prefix.size());
        if (std::ranges::count(symbols, rest.substr(0, std::min(rest.find_first_of("/ *"), rest.find("·")))) > 0)
            return {exponent, rest};
    }
    return {0, unit};
}

std::string superscriptNumber(int number) {
    static constexpr std::array<std::string_view, 10> digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::string text;
    for (char character : std::to_string(number))
        text += character == '-' ? "⁻" : digits[character - '0'];
    return text;
}

} // namespace

std::optional<ScaledUnit> lengthUnit(const std::string& unit, double size) {
    // The first seven are a thousand apart.
    constexpr auto lengths = std::to_array<std::pair<std::string_view, double>>({{"fm", 1e-15},
                                                                                 {"pm", 1e-12},
                                                                                 {"nm", 1e-9},
                                                                                 {"µm", 1e-6},
                                                                                 {"mm", 1e-3},
                                                                                 {"m", 1},
                                                                                 {"km", 1e3},
                                                                                 {"Å", 1e-10},
                                                                                 {"cm", 1e-2},
                                                                                 {"inch", 0.0254}});
    const bool isReciprocal = unit.starts_with("1/");
    const auto* given = std::ranges::find(lengths, std::string_view(unit).substr(isReciprocal ? 2 : 0),
                                          [](const auto& length) { return length.first; });
    if (given == lengths.end() || !std::isnormal(size))
        return {};
    size = std::abs(size) * (1 + 1e-6);
    // Spatial frequencies are read as "0.25 /nm", and a field that uses Å or cm keeps it where it can.
    if ((isReciprocal || given - lengths.begin() >= 7) && size >= 1e-2 && size < 1e3)
        return ScaledUnit{1, unit};
    const double metres = isReciprocal ? 100 * given->second / size : size * given->second;
    const auto& [name, length] = lengths[std::size_t(std::clamp(std::floor(std::log10(metres) / 3) + 5, 0.0, 6.0))];
    return isReciprocal ? ScaledUnit{given->second / length, fmt::format("1/{}", name)}
                        : ScaledUnit{length / given->second, std::string(name)};
}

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

std::vector<ScaledUnit> commonUnits(const std::vector<std::string>& units, const std::vector<std::string>& preferred) {
    std::map<std::string_view, std::string_view> chosen;
    for (const std::string& unit : units) {
        const UnitParts parts = splitPrefix(unit);
        std::string_view& largest = chosen.try_emplace(parts.unprefixed, unit).first->second;
        if (parts.exponent > splitPrefix(largest).exponent)
            largest = unit;
    }
    for (auto unit = preferred.rbegin(); unit != preferred.rend(); ++unit)
        chosen[splitPrefix(*unit).unprefixed] = *unit;

    std::vector<ScaledUnit> common;
    common.reserve(units.size());
    for (const std::string& unit : units) {
        const UnitParts parts = splitPrefix(unit);
        const std::string_view target = chosen[parts.unprefixed];
        common.push_back({std::pow(10.0, splitPrefix(target).exponent - parts.exponent), std::string(target)});
    }
    return common;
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
    ScaledUnit scaled{1, unit};
    if (std::isnormal(value))
        scaled = prefixedUnit(unit, std::abs(value)).value_or(scaled);
    if (scaled.unit.starts_with("1/"))
        scaled.unit.erase(0, 1);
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
