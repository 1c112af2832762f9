#pragma once

#include "scene/PlotPlan.h"

namespace fftx {

/// Overlays or subtracts the same plot of a pinned result, or notes why that cannot be done.
void compareWithPinned(PlotPlan& plan, const PlotPlan& pinned, Comparison comparison, bool isHeldMaximum);

} // namespace fftx
