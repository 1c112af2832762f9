#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

// What can be done on the diagrams of the transform's workings.
namespace fftx {

/// Drags on the centre of mass set the winding frequency, as do those on the magnitude while it is wound.
std::unique_ptr<PlotOverlay> makeWindingOverlay(Workspace& workspace, PlotGrid& grid);
/// A click on an output of the matrix or the butterflies keeps it lit, or puts it out.
std::unique_ptr<PlotOverlay> makeOutputOverlay(Workspace& workspace, const PlotGrid& grid);
/// A button on the phasors that sets them turning.
std::unique_ptr<PlotOverlay> makeTurningOverlay(Workspace& workspace, PlotGrid& grid);
/// A drag on the phasors draws the closed curve anew, if the signal has one.
std::unique_ptr<PlotOverlay> makeCurveOverlay(Workspace& workspace, const PlotGrid& grid);

/// A click on any other plot brings that into focus, and does nothing else.
bool isLargePlot(const PlotGrid& grid, PlotKind kind);
/// What a plot of the grid has on show; null if that is no diagram.
std::shared_ptr<const Diagram> shownDiagram(const PlotGrid& grid, PlotKind kind);

} // namespace fftx
