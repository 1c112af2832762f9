#pragma once

#include "scene/Scene.h"

namespace fftx {

/// The real or the imaginary part of the output.
PlotPlan partPlan(const Scene& scene, PlotKind kind);
PlotPlan phasePlan(const Scene& scene);

/// Empty where phases are shown as the transform gives them.
PhaseTurn phaseTurnOf(const Scene& scene);

} // namespace fftx
