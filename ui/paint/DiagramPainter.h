#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

class QPainter;

namespace fftx {

/// Draws the diagram of a picture. It cuts the marks to the plot's area itself, as paintCurves() does.
void paintDiagram(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const PlotType& type,
                  const Theme& theme, bool isVector);

} // namespace fftx
