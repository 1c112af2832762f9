#include "settings/FieldBuilder.h"

#include <algorithm>

namespace fftx {
namespace {

using FigureTexts = std::map<std::string, std::string>;

void checkFigureTextName(std::string_view name) {
    constexpr auto parts = nameList("heading", "notes", "x", "y", "bar");
    const std::size_t dot = name.find('.');
    const bool isOfPlots =
        dot == std::string_view::npos || std::ranges::count(enumNames(PlotKind{}), name.substr(0, dot)) > 0;
    const std::string_view part = dot == std::string_view::npos ? name : name.substr(dot + 1);
    if (name != "title" && !name.starts_with("legend.") && !(isOfPlots && std::ranges::count(parts, part) > 0))
        throw Error(ErrorCode::Usage, fmt::format("A figure has no text named '{}'.", name),
                    "Use title, legend.NAME, or one of heading, notes, x, y and bar, alone or as in magnitude.x.");
}

/// "NAME=TEXT;NAME=TEXT", where a backslash makes a following semicolon, equals sign or backslash plain.
FigureTexts parseFigureTexts(std::string_view text) {
    FigureTexts texts;
    std::optional<std::string> name;
    std::string part;
    for (std::size_t i = 0; i <= text.size(); ++i) {
        const char character = i < text.size() ? text[i] : ';';
        if (character == '\\' && i + 1 < text.size() &&
            std::string_view("\\;=").find(text[i + 1]) != std::string_view::npos) {
            part += text[++i];
        } else if (character == '=' && !name) {
            name = std::exchange(part, {});
            checkFigureTextName(*name);
        } else if (character != ';') {
            part += character;
        } else if (name) {
            texts[*name] = std::exchange(part, {});
            name.reset();
        } else if (!part.empty()) {
            throw Error(ErrorCode::Usage, fmt::format("'{}' is not NAME=TEXT.", part),
                        "Write a semicolon within a text as \\;.");
        }
    }
    return texts;
}

std::string formatFigureTexts(const FigureTexts& texts) {
    std::string line;
    const auto append = [&](const std::string& text, std::string_view special) {
        for (const char character : text)
            line.append(special.find(character) == std::string_view::npos ? "" : "\\").push_back(character);
    };
    for (const auto& [name, text] : texts) {
        line += line.empty() ? "" : ";";
        append(name, "\\;=");
        line += '=';
        append(text, "\\;");
    }
    return line;
}

} // namespace

void addFigureFields(std::vector<SettingField>& fields) {
    using F = FigureSettings;
    const FieldBuilder<F> figure{fields, SettingGroup::Figure, &Settings::figure};
    figure.add("texts", &F::texts, "NAME=TEXT;...",
               "Replace any text, as in 'phase.y=Angle;legend.a.csv=Before;notes='", parseFigureTexts,
               formatFigureTexts);
    // These only write to the texts, whose own row stores them, as it can tell an empty one from none.
    const auto addShorthand = [&](const char* flag, const char* name, const char* help) {
        fields.push_back({flag, SettingGroup::Figure, "TEXT", help, [](const Settings&) { return std::string(); },
                          [name](Settings& settings, std::string_view text) { settings.figure.texts[name] = text; }});
    };
    addShorthand("title", "title", "Replaces the data's name, for which {name} stands; empty for none");
    addShorthand("x-label", "x", "The title of the spectrum's x axis");
    addShorthand("y-label", "y", "The title of its y axis");
    figure.add("font", &F::font, "FAMILY", "The typeface of a figure");
    figure.add("scale-bar", &F::hasScaleBar, "", "Give images a scale bar in place of their axes");
    figure.add("panel-letters", &F::hasPanelLetters, "", "Letter the panels a, b, c");
}

} // namespace fftx
