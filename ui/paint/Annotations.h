#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

class QPainter;

// What a plot draws besides its axes and its data.
namespace fftx {

void paintText(QPainter& painter, const PlotText& text, const PlotType& type, const QColor& colour);
/// The header, the legend, and the numbers and titles of the axes.
void paintTexts(QPainter& painter, const PlotGeometry& plot, const PlotType& type, const Theme& theme);
void paintColourBar(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme);
/// A wash, to go under the curves.
void paintMeasuredBand(QPainter& painter, Interval band, const PlotGeometry& plot, const Theme& theme);
/// The selected slice, the path of the line profile, the peaks, the marks of measurements and the scale bar.
void paintMarks(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const PlotType& type,
                const Theme& theme);

} // namespace fftx
