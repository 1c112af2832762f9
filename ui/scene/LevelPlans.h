#pragma once

#include "scene/Scene.h"

namespace fftx {

LevelOptions levelOptionsOf(const Scene& scene, bool averaged);
Layer levelLayer(const Scene& scene, bool averaged, Stage stage = Stage::Output);

PlotPlan magnitudePlan(const Scene& scene, int xAxis, int yAxis);
PlotPlan spectrogramPlan(const Scene& scene);
/// The radial average or the line profile.
PlotPlan curvePlan(const Scene& scene, PlotKind kind);

void addProfileLine(const Scene& scene, PlotPlan& plan);

} // namespace fftx
