#pragma once

#include "analysis/Chart.h"
#include "scene/PlotAxis.h"

namespace fftx {

/// A chart's axis, fitted to its values. A place is a value, or its logarithm.
struct FittedAxis {
    Interval view;
    Ticks ticks;
};

/// Not finite for a value that the axis cannot show.
double placeOnAxis(const ChartAxis& axis, double value);

/// `pixelsPerCharacter` is zero for an axis whose labels are stacked.
FittedAxis fitAxis(const ChartAxis& axis, const std::vector<double>& places, double pixels, double pixelsPerCharacter);

} // namespace fftx
