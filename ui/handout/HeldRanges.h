#pragma once

#include "paint/FigurePage.h"

// Scales that hold still while a slider moves.
namespace fftx {

/// The ranges of values of those panels that can take a wider one.
Zoom rangesToHold(const FigurePage& page);

/// Each of `ranges` then covers its namesake among `others`.
void widenRanges(Zoom& ranges, const Zoom& others);

/// For all of a slider, from the ranges at a few of its stops. The step's own come first.
Zoom rangesCovering(const std::vector<Zoom>& probes);

} // namespace fftx
