#pragma once

#include "scene/PinnedTrace.h"
#include "scene/Scene.h"

namespace fftx {

/// Overlays or subtracts the same plot of the pinned results, or notes why that cannot be done.
void compareWithPinned(PlotPlan& plan, const Scene& scene, const std::vector<PinnedTrace>& pinned);

} // namespace fftx
