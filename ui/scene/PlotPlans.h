#pragma once

#include "scene/PinnedTrace.h"
#include "scene/Scene.h"

namespace fftx {

/// The scene must have no objection to the plot.
PlanPointer planPlot(PlotKind kind, const Scene& scene, const std::vector<PinnedTrace>& pinned = {});
/// The same without pins, peaks or measurements.
PlotPlan planAlone(const Scene& scene, PlotKind kind);

/// One for each axis on which any of the plans shows a single position.
std::vector<AxisSlider> slidersOfPlans(const Scene& scene, const std::vector<PlanPointer>& plans);

} // namespace fftx
