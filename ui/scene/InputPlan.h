#pragma once

#include "scene/Scene.h"

namespace fftx {

PlotPlan inputPlan(const Scene& scene);
/// Makes a plot of samples open on the view's `inputSpan`, with the values of its `inputRange`.
void applyInputLimits(const ViewSettings& view, PlotPlan& plan);
/// "detrended, windowed"; empty if the values are transformed as they are.
std::string preparationNote(const PrepareSettings& prepare);
/// Whether the plot is made from the input as it is transformed.
bool drawsPreparedInput(PlotKind kind);
/// Whether the view asks for what was transformed, rather than for the data as it was measured.
bool showsPreparedInput(const Result& result, const ViewSettings& view);

/// The slices that select a region of the input plot; unset if the region holds too little to transform.
std::optional<std::vector<Slice>> slicesOfRegion(const PlotPlan& plan, const QRectF& region);

} // namespace fftx
