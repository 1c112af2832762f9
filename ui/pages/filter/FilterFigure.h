#pragma once

#include "pages/filter/Shots.h"
#include "paint/Drawing.h"

namespace fftx {

/// The plots of a scene as a figure, computed on FFTW. This blocks, and any thread may call it; the drawing that it
/// returns belongs to the GUI thread.
Drawing drawFilterFigure(const FilterJob& job, const FilterScene& scene, const Zoom& zoom, const FigureStyle& style);

} // namespace fftx
