#include "formats/table/CellText.h"

#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Dates.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace fftx {
namespace {

constexpr std::string_view noBreakSpace = "\u00A0";
constexpr std::size_t longestValue = 128;

std::optional<double> plainNumber(std::string_view text) {
    double value = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (status != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

bool consumePrefix(std::string_view& text, std::string_view prefix) {
    const bool isThere = text.starts_with(prefix);
    if (isThere)
        text.remove_prefix(prefix.size());
    return isThere;
}

std::string_view consumeDigits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9')
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

/// U+FFFD stands where a Windows-1252 file had a no-break space.
bool consumeThousandsMark(std::string_view& text, DecimalMark mark) {
    for (const std::string_view group : {mark == DecimalMark::Comma ? "." : ",", " ", "'", "\u2019", "\u02BC", "\u2009",
                                         "\u00A0", "\u202F", "\uFFFD"}) {
        if (consumePrefix(text, group))
            return true;
    }
    return false;
}

/// "1+2j", "(1-2j)", "1 + 2i" or "2j".
std::optional<Cell> parseComplexCell(std::string_view text, DecimalMark mark) {
    if (text.starts_with('(') && text.ends_with(')'))
        text = trimmed(text.substr(1, text.size() - 2));
    if (!text.ends_with('j') && !text.ends_with('i'))
        return std::nullopt;
    std::string packed(text.substr(0, text.size() - 1));
    std::erase(packed, ' ');
    // Old NumPy wrote "1+-2j".
    if (const std::size_t both = packed.find("+-"); both != std::string::npos)
        packed.erase(both, 1);
    std::size_t sign = packed.empty() ? 0 : packed.size() - 1;
    while (sign > 0 && ((packed[sign] != '+' && packed[sign] != '-') || (packed[sign - 1] | 0x20) == 'e'))
        --sign;
    const auto real = sign == 0 ? 0.0 : parseTableNumber(std::string_view(packed).substr(0, sign), mark);
    const auto imaginary = parseTableNumber(std::string_view(packed).substr(sign), mark);
    if (!real || !imaginary)
        return std::nullopt;
    return Cell{CellKind::Complex, *real, *imaginary};
}

std::optional<Cell> parseQuantityCell(std::string_view text, DecimalMark mark) {
    const std::size_t end = text.find_last_of("0123456789") + 1;
    const std::string_view unit = trimmedCell(text.substr(end));
    const auto number = parseTableNumber(text.substr(0, end), mark);
    if (!number)
        return std::nullopt;
    const std::string_view suffix = text.substr(end);
    const char prefix = suffix.size() == 1               ? suffix.front()
                        : suffix == "µ" || suffix == "μ" ? 'u'
                        : lowercase(suffix) == "meg"     ? 'M'
                                                         : '\0';
    if (prefixFactor(prefix) > 0)
        return Cell{.kind = CellKind::Number, .value = *number, .prefix = prefix};
    if (!(isKnownUnit(unit) || unit == "%" || unit == "°C" || unit == "°F" || unit == "dB"))
        return std::nullopt;
    return Cell{CellKind::Number, *number, 0, unit};
}

float digitsBeyond(double value, std::string_view text) {
    if (text.size() < 16 || !(value > 1e8 && value < 9e18))
        return 0;
    const std::string_view digits = consumeDigits(text);
    Index whole = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), whole);
    const bool hasFraction = consumePrefix(text, ".") || consumePrefix(text, ",");
    const std::string fraction = "0." + std::string(hasFraction ? consumeDigits(text) : "");
    const double rest = double(whole - Index(value)) + plainNumber(fraction).value_or(0) - (value - std::floor(value));
    return text.empty() && std::abs(rest) < 1e-15 * value ? float(rest) : 0;
}

/// SCPI instruments write 9.9E+37 for an overload, and 9.91E+37 for no reading.
bool isOverload(double value) {
    return std::abs(value) > 9.8999e37 && std::abs(value) < 9.9101e37;
}

} // namespace

std::string_view trimmedCell(std::string_view text) {
    const auto isBlank = [](unsigned char c) { return c <= ' '; };
    while (!text.empty() && (isBlank(text.front()) || text.starts_with(noBreakSpace)))
        text.remove_prefix(isBlank(text.front()) ? 1 : noBreakSpace.size());
    while (!text.empty() && (isBlank(text.back()) || text.ends_with(noBreakSpace)))
        text.remove_suffix(isBlank(text.back()) ? 1 : noBreakSpace.size());
    return text;
}

bool meansMissing(std::string_view text) {
    constexpr auto words =
        nameList("", "-", "--", ".", "?", "nan", "na", "n/a", "n.a.", "<na>", "nat", "null", "none", "missing", "inf",
                 "infinity", "∞", "–", "—", "#n/a", "#nv", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!");
    if (text.size() > 9)
        return false;
    if (text.starts_with('-') || text.starts_with('+'))
        text.remove_prefix(1);
    return std::count(words.begin(), words.end(), lowercase(text)) > 0;
}

bool hasDigit(std::string_view text) {
    return std::any_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

bool isAllDigits(std::string_view text) {
    return !consumeDigits(text).empty() && text.empty();
}

std::optional<double> parseTableNumber(std::string_view text, DecimalMark mark) {
    if (text.size() > longestValue)
        return std::nullopt;
    if (mark != DecimalMark::Comma) {
        if (const auto value = plainNumber(text))
            return value;
    }

    std::string plain;
    if (consumePrefix(text, "-") || consumePrefix(text, "\u2212"))
        plain += '-';
    else
        consumePrefix(text, "+");
    const std::string_view leading = consumeDigits(text);
    plain += leading;
    const bool mayBeGrouped = !leading.empty() && leading.size() <= 3 && leading.front() != '0';
    while (mayBeGrouped && consumeThousandsMark(text, mark)) {
        const std::string_view group = consumeDigits(text);
        if (group.size() != 3)
            return std::nullopt;
        plain += group;
    }
    // It parts "21.763, 45.389", and does not make 21763 of the first.
    if (text == ",")
        return std::nullopt;
    if (consumePrefix(text, mark == DecimalMark::Comma ? "," : "."))
        plain.append(".").append(consumeDigits(text));
    if (!text.empty()) {
        // Fortran writes its exponent with D.
        const char letter = char(text.front() | 0x20);
        if (letter != 'e' && (letter != 'd' || text.find_first_of("+-") != 1))
            return std::nullopt;
        plain.append("e").append(text.substr(1));
    }
    return plainNumber(plain);
}

double prefixFactor(char prefix) {
    constexpr std::string_view letters = "fpnumkKMG";
    constexpr std::array factors{1e-15, 1e-12, 1e-9, 1e-6, 1e-3, 1e3, 1e3, 1e6, 1e9};
    const std::size_t position = letters.find(prefix);
    return position == std::string_view::npos ? 0 : factors[position];
}

Cell parseCell(std::string_view text, DecimalMark mark) {
    if (const auto number = parseTableNumber(text, mark))
        return isOverload(*number)
                   ? Cell{}
                   : Cell{.kind = CellKind::Number, .value = *number, .rest = digitsBeyond(*number, text)};
    if (meansMissing(text))
        return {};
    if (text.size() > longestValue || !hasDigit(text))
        return {CellKind::Text};
    if (const auto complex = parseComplexCell(text, mark))
        return *complex;
    if (const auto date = parseDateCell(text))
        return *date;
    return parseQuantityCell(text, mark).value_or(Cell{CellKind::Text});
}

} // namespace fftx
