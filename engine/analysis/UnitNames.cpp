#include "analysis/UnitNames.h"

#include "core/Text.h"

#include <algorithm>
#include <array>

namespace fftx {
namespace {

struct KnownUnit {
    std::string_view symbol;
    /// 't' for time, 'l' for length, 'v' for voltage, 'a' for current, 0 for the rest.
    char kind;
    double size;
    /// In lower case and the singular, between spaces.
    std::string_view spellings;
};

// U+FFFD stands where a Windows-1252 file had µ.
constexpr auto knownUnits = std::to_array<KnownUnit>({
    {"ps", 't', 1e-12, " ps psec picosecond "},
    {"ns", 't', 1e-9, " ns nsec nanosec nanosecond nanos нс "},
    {"µs", 't', 1e-6, " µs μs \uFFFDs us usec µsec microsec microsecond micros мкс 微秒 "},
    {"ms", 't', 1e-3, " ms msec millisec millisecond millis millisekunden мс 毫秒 ミリ秒 "},
    {"s", 't', 1, " s sec second sek sekunden seconde segundo с сек 秒 초 "},
    {"min", 't', 60, " min minute minuten minuto мин 分钟 "},
    {"h", 't', 3600, " h hr hrs hour stunden heure hora ч 小时 "},
    {"day", 't', 86400, " d day "},
    {"week", 't', 7 * 86400, " week "},
    {"month", 't', 365.25 * 86400 / 12, " month "},
    {"year", 't', 365.25 * 86400, " yr yrs year jahr "},
    {"pm", 'l', 1e-12, " pm "},
    {"Å", 'l', 1e-10, " Å å \u212B angstrom "},
    {"nm", 'l', 1e-9, " nm nanometer nanometre "},
    {"µm", 'l', 1e-6, " µm μm \uFFFDm \\u00b5m um micron micrometer micrometre "},
    {"mm", 'l', 1e-3, " mm millimeter millimetre "},
    {"cm", 'l', 1e-2, " cm "},
    {"m", 'l', 1, " m meter metre "},
    {"km", 'l', 1e3, " km "},
    {"inch", 'l', 0.0254, " inch inches "},
    {"px", 0, 1, " px pixel "},
    {"deg", 0, 1, " deg degree "},
    {"V", 'v', 1, " v volt "},
    {"mV", 'v', 1e-3, " millivolt "},
    {"µV", 'v', 1e-6, " uv μv \uFFFDv "},
    {"A", 'a', 1, " amp ampere "},
    {"mA", 'a', 1e-3, " milliamp "},
    {"W", 0, 1, " watt "},
    {"Hz", 0, 1, " hz hertz "},
});

std::string_view withoutBrackets(std::string_view text) {
    text = trimmed(text);
    const bool isBracketed =
        (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
    return isBracketed ? trimmed(text.substr(1, text.size() - 2)) : text;
}

const KnownUnit* findKnownUnit(std::string_view spelling) {
    spelling = withoutBrackets(spelling);
    // Here letter case changes the meaning: siemens, henry, molar, newton metre.
    constexpr auto lookalikes =
        std::to_array<std::string_view>({"mS", "uS", "µS", "nS", "H", "M", "mM", "uM", "µM", "nM", "Nm"});
    if (spelling.empty() || spelling.size() > 16 || spelling.find(' ') != std::string_view::npos ||
        std::count(lookalikes.begin(), lookalikes.end(), spelling) > 0)
        return nullptr;
    const std::string word = lowercase(spelling);
    const std::string singular = word.size() > 3 && word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    for (const KnownUnit& unit : knownUnits) {
        if (unit.symbol == spelling || unit.spellings.find(" " + word + " ") != std::string_view::npos ||
            unit.spellings.find(" " + singular + " ") != std::string_view::npos)
            return &unit;
    }
    return nullptr;
}

/// The "nm" of "1/nm", "1 / nm", "/nm", "nm^-1", "nm-1" or "nm⁻¹"; otherwise empty.
std::string_view invertedPart(std::string_view spelling) {
    if (const std::string_view rest = trimmed(spelling.substr(spelling.starts_with('1') ? 1 : 0));
        rest.starts_with('/'))
        return trimmed(rest.substr(1));
    for (const std::string_view power : {"^-1", "-1", "⁻¹"}) {
        if (spelling.ends_with(power))
            return spelling.substr(0, spelling.size() - power.size());
    }
    return {};
}

} // namespace

std::string unitSymbol(std::string_view spelling) {
    if (const KnownUnit* unit = findKnownUnit(spelling))
        return std::string(unit->symbol);
    spelling = withoutBrackets(spelling);
    const std::string_view inverted = invertedPart(spelling);
    // Diffraction is measured per ångström, and nothing per ampere.
    const KnownUnit* length = findKnownUnit(lowercase(inverted) == "a" ? "Å" : inverted);
    return length && length->kind == 'l' ? "1/" + std::string(length->symbol) : std::string(spelling);
}

bool isKnownUnit(std::string_view spelling) {
    return findKnownUnit(spelling) != nullptr;
}

std::optional<double> unitFactor(std::string_view from, std::string_view to) {
    const KnownUnit* source = findKnownUnit(from);
    const KnownUnit* target = findKnownUnit(to);
    if (!source || !target || source->kind == 0 || source->kind != target->kind)
        return std::nullopt;
    return source->size / target->size;
}

} // namespace fftx
