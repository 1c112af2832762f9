#pragma once

#include "scene/Scene.h"

namespace fftx {

/// For the magnitude plot.
void addPeaks(const Scene& scene, PlotPlan& plan);

} // namespace fftx
