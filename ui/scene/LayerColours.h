#pragma once

#include "scene/PlotPlan.h"

#include <algorithm>

namespace fftx {

/// Layer::colour for a fainter shade of a series. Like grey, it is negative, and lies behind the rest. Applied to
/// such a shade, this gives the series again.
constexpr int faintTwinOf(int colour) {
    return -2 - colour;
}

/// A colour that no layer has, and never the first.
inline int unusedColourOf(const PlotPlan& plan) {
    int colour = 1;
    for (const Layer& layer : plan.layers)
        colour = std::max(colour, layer.colour + 1);
    return colour;
}

} // namespace fftx
