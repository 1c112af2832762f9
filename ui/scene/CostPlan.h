#pragma once

#include "scene/PinnedTrace.h"
#include "scene/Scene.h"

namespace fftx {

/// A bar for the time of the result, and one for each pin's. Without pins, a copy of the input is the yardstick.
PlotPlan costPlan(const Scene& scene, const std::vector<PinnedTrace>& pinned);

} // namespace fftx
