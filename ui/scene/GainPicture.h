#pragma once

#include "scene/Picture.h"

namespace fftx {

/// Darkens an image of a spectrum where a filter blocks it.
void dimByGain(Picture& picture, const PlanPointer& gainPlan, const Frame& cells);

/// Turns a spectrum's traces grey, and adds what is left of them in colour. The picture gets a plan with their labels.
void addGainCurves(Picture& picture, const Picture& gains, bool drawsGain);

} // namespace fftx
