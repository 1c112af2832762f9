#pragma once

#include "scene/Scene.h"

// The two sides of the projection-slice theorem.
namespace fftx {

PlotPlan projectionPlan(const Scene& scene);

/// Where the projection is on show, the input image marks the direction of its rays,
void addRays(const Scene& scene, PlotPlan& input);
/// and the line profile gains the transform of the projection.
void addTransformOfProjection(const Scene& scene, PlotPlan& profile);

} // namespace fftx
