#include "settings/FieldBuilder.h"

namespace fftx {

void addFigureFields(std::vector<SettingField>& fields) {
    using F = FigureSettings;
    const FieldBuilder<F> figure{fields, SettingGroup::Figure, &Settings::figure};
    figure.add("font", &F::font, "FAMILY", "The typeface of a figure");
    figure.add("scale-bar", &F::hasScaleBar, "", "Give images a scale bar in place of their axes");
    figure.add("panel-letters", &F::hasPanelLetters, "", "Letter the panels a, b, c");
}

} // namespace fftx
