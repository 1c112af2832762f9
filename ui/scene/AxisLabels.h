#pragma once

#include "scene/PlotGeometry.h"

// The numbers and titles along a plot's axes, added to its texts.
namespace fftx {

/// From an edge of the data to its numbers, and what a title adds beyond them.
inline constexpr int tickLabelGap = 6;
inline constexpr int axisTitleRoom = plotTextHeight + 3;

int widestTickLabel(const Ticks& ticks, const PlotType& type);

/// Below the area, within `room` along x. With no title, the unit ends the row of numbers.
void addXLabels(PlotGeometry& plot, const PlotType& type, Interval room, bool hasTitle);

/// To the left of the area, or to the right of the colour bar. `titleLeft` is where the title stands, if there is one.
void addYLabels(PlotGeometry& plot, const PlotType& type, std::optional<double> titleLeft);
void addBarLabels(PlotGeometry& plot, const PlotType& type, std::optional<double> titleLeft);

} // namespace fftx
