#pragma once

#include "canvas/PlotGrid.h"

class QMenu;

namespace fftx {

/// An entry for each plot that suits the result, which shows or hides it.
void fillWithPlots(QMenu& menu, PlotGrid& grid);

/// Opens a plot's context menu at a point of its canvas.
void showPlotMenu(PlotGrid& grid, PlotCanvas& canvas, QPoint point);

} // namespace fftx
