#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace fftx {
namespace {

template <class Number>
Number parseWhole(std::string_view text, std::string_view expected) {
    std::string_view digits = trimmed(text);
    if (digits.starts_with('+') && !digits.starts_with("+-"))
        digits.remove_prefix(1);
    Number number{};
    const char* end = digits.data() + digits.size();
    const auto [stop, status] = std::from_chars(digits.data(), end, number);
    if (status != std::errc() || stop != end || !std::isfinite(static_cast<double>(number)))
        throw Error(ErrorCode::Usage, fmt::format("'{}' is not {}.", text, expected));
    return number;
}

std::optional<Index> parseBound(std::string_view text) {
    return trimmed(text).empty() ? std::nullopt : std::optional(parseIndex(text));
}

Slice parseSlice(std::string_view text) {
    const auto parts = split(text, ':');
    if (parts.empty() || parts.size() > 3)
        throw Error(ErrorCode::Usage, fmt::format("'{}' is not a slice.", text), "Write start:stop:step, as in NumPy.");
    if (parts.size() == 1) {
        const Index index = parseIndex(text);
        const bool isLast = index == -1 || index == std::numeric_limits<Index>::max();
        return {index, isLast ? std::nullopt : std::optional(index + 1)};
    }
    Slice slice{parseBound(parts[0]), parseBound(parts[1]), parts.size() == 3 ? parseBound(parts[2]).value_or(1) : 1};
    if (slice.step == 0)
        throw Error(ErrorCode::Usage, "The step of a slice cannot be 0.");
    return slice;
}

std::string threeDigits(double value) {
    return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

} // namespace

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    const std::size_t first = text.find_first_not_of(space);
    return first == std::string_view::npos ? text.substr(0, 0)
                                           : text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

Index parseIndex(std::string_view text) {
    return parseWhole<Index>(text, "a whole number");
}

double parseNumber(std::string_view text) {
    return parseWhole<double>(text, "a number such as 2.5 or 1e-3");
}

Shape parseShape(std::string_view text) {
    std::string plain = lowercase(text);
    constexpr std::string_view times = "×";
    for (std::size_t at = 0; (at = plain.find(times, at)) != std::string::npos;)
        plain.replace(at, times.size(), "x");
    const auto notAShape = [&] {
        return Error(ErrorCode::Usage, fmt::format("'{}' is not a shape.", text),
                     fmt::format("Give 1 to {} positive lengths, as in 4x1024x1024.", maxRank));
    };
    Shape shape;
    for (const std::string_view part : split(plain, 'x')) {
        try {
            shape.push_back(parseIndex(part));
        } catch (const Error&) {
            throw notAShape();
        }
        if (shape.back() < 1)
            throw notAShape();
    }
    if (shape.empty() || shape.size() > maxRank)
        throw notAShape();
    return shape;
}

std::string formatShape(const Shape& shape) {
    return fmt::format("{}", fmt::join(shape, "x"));
}

std::vector<Slice> parseSlices(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('[') && text.ends_with(']'))
        text = text.substr(1, text.size() - 2);
    std::vector<Slice> slices;
    for (const std::string_view part : split(text, ','))
        slices.push_back(parseSlice(part));
    return slices;
}

std::string formatSlices(const std::vector<Slice>& slices) {
    const auto bound = [](std::optional<Index> value) { return value ? std::to_string(*value) : ""; };
    std::vector<std::string> parts;
    parts.reserve(slices.size());
    for (const Slice& slice : slices)
        parts.push_back(bound(slice.start) + ":" + bound(slice.stop) +
                        (slice.step == 1 ? "" : ":" + bound(slice.step)));
    return fmt::format("{}", fmt::join(parts, ","));
}

std::string formatFigure(double value, int digits) {
    const int magnitude = value > 0 && std::isfinite(value) ? static_cast<int>(std::floor(std::log10(value))) : 0;
    return fmt::format("{:.{}f}", value, std::clamp(digits - 1 - magnitude, 0, 6));
}

std::string formatBytes(double bytes) {
    if (bytes < 1024)
        return fmt::format("{:.0f} B", bytes);
    for (const char* unit : {"KiB", "MiB", "GiB", "TiB", "PiB"}) {
        bytes /= 1024;
        if (bytes < 1024)
            return fmt::format("{:.{}f} {}", bytes, bytes < 100 ? 1 : 0, unit);
    }
    return fmt::format("{:.3g} EiB", bytes / 1024);
}

std::string formatMilliseconds(double milliseconds) {
    if (milliseconds < 0.9995)
        return threeDigits(milliseconds * 1000) + " µs";
    return milliseconds < 999.5 ? threeDigits(milliseconds) + " ms" : threeDigits(milliseconds / 1000) + " s";
}

} // namespace fftx
