#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

class QPainter;

namespace fftx {

/// Parallel arrows across an image, in the direction of a line that is given in places.
void paintRays(QPainter& painter, const QLineF& direction, const PlotGeometry& plot, const Theme& theme);

} // namespace fftx
