#pragma once

#include "canvas/PlotGrid.h"
#include "settings/Animation.h"
#include "state/Workspace.h"

// Figures and levels out of the window. Each returns at once, and throws Error while there is no result. The data is
// read and the files are written off the GUI thread.
namespace fftx {

/// Those of the result on screen, which newer ones may have yet to replace.
Settings shownSettings(const Workspace& workspace);

/// Opens the export dialog on one plot, or on all that are shown.
void askToExportFigure(Workspace& workspace, const PlotGrid& grid, QWidget* window, std::optional<PlotKind> only);
/// The same dialog, for an animation: numbered frames, or one GIF or MP4.
void askToSaveAnimation(Workspace& workspace, const PlotGrid& grid, QWidget* window, const Animation& animation);
/// With the texts, font and other dressing that the settings hold.
void copyFigureToClipboard(Workspace& workspace, const Figure& figure, const FigureStyle& style);

/// The numbers of the plot that levelPlotOf() picks, as CSV.
void askToSaveLevels(Workspace& workspace, const PlotGrid& grid, QWidget* window);
/// Every curve of one plot, as CSV. It fetches the arrays first, and sends any failure to the banner.
void askToSaveCurves(Workspace& workspace, PlotGrid& grid, QWidget* window, PlotKind kind);
/// The levels of the pinned spectrum, on the scale that is shown.
void askToSavePinnedLevels(Workspace& workspace, QWidget* window);

} // namespace fftx
