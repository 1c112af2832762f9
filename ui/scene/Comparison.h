#pragma once

#include "scene/PinnedTrace.h"
#include "scene/Scene.h"

namespace fftx {

/// Gives the traces their colours, and overlays the same plot of each pinned result or subtracts that of the last.
/// Where that cannot be done, it notes why.
void compareWithPinned(PlotPlan& plan, const Scene& scene, const std::vector<PinnedTrace>& pinned);

} // namespace fftx
