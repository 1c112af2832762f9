#pragma once

#include "scene/Scene.h"

// The plots of each channel against a reference channel. Those of a transfer function make a Bode plot.
namespace fftx {

/// For a kind of plot that Scene::relatesChannels(). Where there can be none, the plan has a message and no layers.
PlotPlan relationPlan(const Scene& scene, PlotKind kind);

Product crossSumsOf(const Scene& scene, const Relation& relation);
/// relatedBins(), in the channels' own units.
Product relatedBinsOf(const Scene& scene, const Relation& relation);

} // namespace fftx
