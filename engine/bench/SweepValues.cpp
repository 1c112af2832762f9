#include "bench/Presets.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <set>

namespace fftx {

Shape parseSweepValues(std::string_view text) {
    constexpr std::size_t mostValues = 2000;
    constexpr Index largestValue = Index{1} << 31;
    const std::string advice = "Write 1000:1100, 64:4096:64 for steps of 64, 16:65536:x2 for doubling, or 32,64,96.";
    std::set<Index> values;
    for (const std::string_view item : split(trimmed(text), ',')) {
        const auto parts = split(item, ':');
        const auto number = [&](std::string_view digits, Index least) {
            const Index value = parseIndex(digits);
            if (value < least || value > largestValue)
                throw Error(ErrorCode::Usage, fmt::format("{} is not between {} and {}.", value, least, largestValue),
                            advice);
            return value;
        };
        if (parts.empty() || parts.size() > 3)
            throw Error(ErrorCode::Usage, fmt::format("'{}' is not a number or a range.", item), advice);
        const Index first = number(parts[0], 1);
        const Index last = parts.size() > 1 ? number(parts[1], first) : first;
        const std::string_view stepText = parts.size() > 2 ? trimmed(parts[2]) : "1";
        const bool multiplies = stepText.starts_with('x');
        const Index step = multiplies ? number(stepText.substr(1), 2) : number(stepText, 1);
        for (Index value = first; value <= last; value = multiplies ? value * step : value + step) {
            values.insert(value);
            if (values.size() > mostValues)
                throw Error(ErrorCode::Usage, fmt::format("A sweep takes at most {} values.", mostValues), advice);
        }
    }
    return {values.begin(), values.end()};
}

} // namespace fftx
