#pragma once

#include "scene/PlotGeometry.h"
#include "theme/Theme.h"

class QPainter;

// What a plot draws besides its axes and its data.
namespace fftx {

/// The title, notes and legend.
void paintHeader(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme);
void paintColourBar(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme);
/// The selected slice, the path of the line profile, and the peaks.
void paintMarks(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme);

} // namespace fftx
