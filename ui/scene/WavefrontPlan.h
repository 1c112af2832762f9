#pragma once

#include "scene/Scene.h"

namespace fftx {

/// Turns the input image of a complex formula into one of its phase, which colourImage() dims by the magnitude. The
/// real part alone would hide a weak phase object, and show a prism as a grating. Leaves any other plan alone.
void showAsWavefront(const Scene& scene, PlotPlan& plan);

} // namespace fftx
