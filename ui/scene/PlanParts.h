#pragma once

#include "scene/Scene.h"

// What the plans of all plots are put together from.
namespace fftx {

/// A product with the result's axes, with each channel in the unit that it is shown in.
PlotSource convertedSource(const Scene& scene, Product product, const Section& section);
/// What multiplies a channel's levels, so that they are in the unit shown or relative to its 0 dB.
double levelFactor(const Scene& scene, const ScaledUnit& unit);
/// As convertedSource(), for levels.
PlotSource levelSource(const Scene& scene, Product levels, const Section& section);
PlotSource sourceOf(const Scene& scene, Stage stage);

/// A product that is a line or a plane in displayed order.
PlotSource flatSource(Product product, Index rows, Index columns, bool isImage);

/// The axes, with no layers yet.
PlotPlan framedPlan(const Scene& scene, const Side& side, int xAxis, int yAxis);

/// Adds the layer once for each channel that is drawn.
void addChannels(const Scene& scene, PlotPlan& plan, const Layer& layer);
void sumLayers(const Scene& scene, PlotPlan& plan);
void nameUnits(const Scene& scene, PlotPlan& plan);

/// The largest magnitude in the transforms that the plan shows, of which it may show only a slice.
Product strongestOf(const PlotPlan& plan, const PlotSource& source);

} // namespace fftx
