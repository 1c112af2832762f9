#pragma once

#include "scene/Scene.h"

namespace fftx {

/// The scene must have no objection to the plot. `pinned` may be null.
PlanPointer planPlot(PlotKind kind, const Scene& scene, const Scene* pinned);

/// One for each axis on which any of the plans shows a single position.
std::vector<AxisSlider> slidersOfPlans(const Scene& scene, const std::vector<PlanPointer>& plans);

} // namespace fftx
