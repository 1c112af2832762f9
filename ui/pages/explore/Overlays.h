#pragma once

#include "canvas/PlotGrid.h"
#include "canvas/PlotOverlay.h"
#include "state/MovingParameter.h"

// What can be done to a signal on the plots themselves.
namespace fftx {

/// Grips for a generator's frequencies, widths and angles.
std::unique_ptr<PlotOverlay> makeHandleOverlay(Workspace& workspace, PlotGrid& grid);
/// Turns drags on the input into strokes, if the signal has a drawn component.
std::unique_ptr<PlotOverlay> makeDrawingOverlay(Workspace& workspace, PlotGrid& grid);
/// Draws the sinusoid or plane wave of the bin under the cursor on the input.
std::unique_ptr<PlotOverlay> makeWaveOverlay(const Workspace& workspace);

/// The shape of the generated signal on show, if the plots span all of it and nothing else; otherwise empty. For the
/// input plot, it must not have been rolled either.
Shape plainlyShownShape(const Workspace& workspace, const PlotPlan& plan);

/// A few words on a backing, within the plot's area, as near to `corner` as they fit.
void paintOverlayLabel(QPainter& painter, const PlotGeometry& plot, QPointF corner, const QString& text);

} // namespace fftx
