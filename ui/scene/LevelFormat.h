#pragma once

#include "scene/Scene.h"

namespace fftx {

/// How the magnitude plot shows one channel's levels. Peaks, cursors and harmonics all go through it, so they agree.
struct LevelFormat {
    Scale scale = Scale::Raw;
    /// Multiplies a level in the channel's own unit, before any logarithm.
    double factor = 1;
    bool isLinear = false;
    std::string unit;

    /// Of a level in the channel's own unit.
    double shown(double level) const;
    /// Of a value that is shown.
    std::string text(double value) const;
};

/// For the channel at this position of the output.
LevelFormat levelFormatOf(const Scene& scene, const Shape& position);
/// The same on a scale that needs a reference.
LevelFormat levelFormatOf(const Scene& scene, const Shape& position, const Relation& relation);

/// Where a layer cuts the output, with zero along the plot's axes.
Shape positionOfLayer(const Layer& layer);

} // namespace fftx
