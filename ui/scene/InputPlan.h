#pragma once

#include "scene/Scene.h"

namespace fftx {

PlotPlan inputPlan(const Scene& scene);

/// The slices that select a region of the input plot; unset if the region holds too little to transform.
std::optional<std::vector<Slice>> slicesOfRegion(const PlotPlan& plan, const QRectF& region);

} // namespace fftx
