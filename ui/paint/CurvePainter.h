#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

class QPainter;

namespace fftx {

/// Draws the traces of a picture. It cuts them to the plot's area itself, because Qt's SVG writer ignores clipping.
void paintCurves(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme,
                 bool isVector);

QColor curveColour(const Theme& theme, int colour);

/// The part of a line inside a rectangle.
std::optional<QLineF> clippedLine(const QLineF& line, const QRectF& box);

} // namespace fftx
