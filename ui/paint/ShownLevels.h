#pragma once

#include "paint/Figure.h"

// The numbers behind a figure's plots, as CSV.
namespace fftx {

/// The plot whose levels are saved. A radial average or a profile comes first, as it is only shown on request.
PlotKind levelPlotOf(const Figure& figure);

/// Whether that plot shows something made from the bins' levels: a curve through them, a sum or a difference.
bool showsDerivedLevels(const Figure& figure);

/// Writes that plot's linear levels, or its differences in the unit shown. Zoom plays no part, and where the plot
/// shows the bins' own levels, neither do its sliders.
void saveShownLevels(const std::string& path, const Figure& figure);

/// Writes every curve of the figure's plots, whole and in the unit shown: a column each, after a column of the places
/// that they share. An image or a diagram must be the only plot; an image takes a row for each cell.
void saveShownCurves(const std::string& path, const Figure& figure);

} // namespace fftx
