#pragma once

#include "scene/Picture.h"

namespace fftx {

/// Fills in the picture's image and histogram from a frame, by its viewport, range and colour map. Phases of bins no
/// stronger than `phaseFloor` stay transparent; returns true if there are any.
bool colourImage(Picture& picture, const Frame& frame, double phaseFloor);

} // namespace fftx
