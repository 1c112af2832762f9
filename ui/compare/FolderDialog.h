#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

namespace fftx {

/// Applies the current settings to files of a folder: a figure each, and one summary table.
void askToProcessFolder(Workspace& workspace, PlotGrid& grid, QWidget* window);

} // namespace fftx
