#pragma once

#include "canvas/PlotCanvas.h"
#include "canvas/PlotGrid.h"

namespace fftx {

/// Pops up the context menu of one plot and returns at once. `choosePlots` gets the new list if the user changes
/// which plots are shown; the other actions go through the grid's own functions and signals.
void showPlotMenu(PlotGrid& grid, PlotCanvas& canvas, QPoint point,
                  const std::function<void(const std::vector<PlotKind>&)>& choosePlots);

} // namespace fftx
