#pragma once

#include "scene/Scene.h"

// What the input plot of a trace draws between its samples, and beyond them.
namespace fftx {

/// Adds the generated wave and the reconstruction, as far as the view asks for them, and makes the samples dots.
/// Where one cannot be drawn, it notes why.
void addCurvesThroughSamples(const Scene& scene, PlotPlan& plan);

/// Whether the view asks for the repeat, and the result is of whole traces, which have one.
bool showsRepeatOf(const Result& result, const ViewSettings& view);
/// Draws every layer once more after the end. They must show what was transformed.
void addRepeat(PlotPlan& plan);

} // namespace fftx
