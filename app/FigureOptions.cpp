#include "FigureOptions.h"

#include "core/Text.h"
#include "paint/FigureDressing.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Keeps labels in proportion to a figure whose size is given in pixels, and legible in a small one.
double dpiForPixels(double width, double height) {
    const FigureStyle usual;
    const double inProportion = usual.dpi * std::sqrt(width * height / (usual.size.width() * usual.size.height()));
    const double withRoom = 96 * std::min(width / 260, height / 180);
    return std::clamp(std::round(std::min(std::max(inProportion, 96.0), withRoom)), 30.0, 2400.0);
}

} // namespace

FigureStyle styleFromOptions(const Invocation& invocation) {
    const std::string size = lowercase(invocation.option("size", "1200x900"));
    const double perInch = size.ends_with("mm") ? 25.4 : size.ends_with("cm") ? 2.54 : size.ends_with("in") ? 1 : 0;
    const bool hasUnit = perInch > 0 || size.ends_with("px");
    const auto lengths = split(std::string_view(size).substr(0, size.size() - (hasUnit ? 2 : 0)), 'x');
    if (lengths.size() != 2 || parseNumber(lengths[0]) <= 0 || parseNumber(lengths[1]) <= 0)
        throw Error(ErrorCode::Usage, fmt::format("--size: '{}' is not a size.", size),
                    "Try 1200x900, 85x60mm or 6x4in.");
    const QSizeF given(parseNumber(lengths[0]), parseNumber(lengths[1]));

    FigureStyle style;
    style.dpi = invocation.has("dpi") ? parseNumber(invocation.option("dpi"))
                : perInch > 0         ? 300
                                      : dpiForPixels(given.width(), given.height());
    style.size = (given * (perInch > 0 ? style.dpi / perInch : 1)).boundedTo({1e9, 1e9}).expandedTo({0, 0}).toSize();
    style.fontPoints = parseNumber(invocation.option("font-size", perInch > 0 ? "7" : "9"));
    style.dark = indexOfName(nameList("light", "dark"), invocation.option("theme", "light")) == 1;
    // A font that is missing is refused before the data is read.
    installedFamily(invocation.settings.figure.font);
    return style;
}

decltype(Command::options) figureOptions() {
    return {{"size", "1200x900|85x60mm|6x4in", "The size of the figure"},
            {"dpi", "NUMBER", "Pixels per inch; 300 for a size in mm or inches"},
            {"font-size", "POINTS", "The size of the labels; 9, or 7 for a size in mm or inches"},
            {"theme", "light|dark", "The colours of the page"}};
}

} // namespace fftx
