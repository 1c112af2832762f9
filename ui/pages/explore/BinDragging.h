#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

namespace fftx {

/// While the view asks for it, turns a drag on the magnitude or the phase into an edit of that bin. Where the bin
/// could not follow the pointer, the plot says why instead.
std::unique_ptr<PlotOverlay> makeBinDragOverlay(Workspace& workspace, PlotGrid& grid);

/// Takes off what mixes a bin with its neighbours: the window, padding, segments and the removal of a trend.
void keepBinsApart(PrepareSettings& prepare);

} // namespace fftx
