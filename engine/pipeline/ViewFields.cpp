#include "pipeline/FieldBuilder.h"

namespace fftx {

void addViewFields(std::vector<SettingField>& fields) {
    using V = ViewSettings;
    const FieldBuilder<V> view{fields, SettingGroup::View, &Settings::view};
    view.add("view", &V::plots, choicesOf<PlotKind>(), "The plots to show, separated by commas");
    view.add("linear", &V::linear, "", "Show the magnitude on a linear scale, not in dB");
    view.add("raw-order", &V::rawOrder, "", "Show bins in array order, not centred");
    view.add("colour-map", &V::colourMap, "NAME", "The colours of magnitude images");
    view.add("range-low", &V::rangeLow, "VALUE", "The bottom of the magnitude scale");
    view.add("range-high", &V::rangeHigh, "VALUE", "The top of the magnitude scale");
    view.add("position", &V::positions, "INDEX,...", "The batch member or slice to show, for each axis");
}

} // namespace fftx
