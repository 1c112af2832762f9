#pragma once

#include "scene/PinnedTrace.h"
#include "scene/PlotAxis.h"
#include "settings/FigureSettings.h"

#include <QImage>

namespace fftx {

/// What a figure shows.
struct Figure {
    Result result;
    std::vector<PinnedTrace> pinned;
    /// `view.plots` lists the panels; empty is the magnitude alone.
    ViewSettings view;
    Zoom zoom;
    FigureSettings dressing;
};

/// How a figure is laid out on its page.
struct FigureStyle {
    /// In pixels; at `dpi` this also gives the size of an SVG or PDF page.
    QSize size{1200, 900};
    double dpi = 144;
    double fontPoints = 9;
    bool dark = false;
    /// Text chunks of a PNG file, by keyword.
    std::map<std::string, std::string> pngText;
};

/// The panels of a figure, with the default filled in.
std::vector<PlotKind> plotsOfFigure(const Figure& figure);

/// Writes PNG, SVG or PDF, as the path's ending says, atomically. It throws Error.
void saveFigure(const std::string& path, const Figure& figure, const FigureStyle& style);

/// Throws what saveFigure() would for this ending or size, so that a caller can refuse before long work.
void checkFigureRequest(const std::string& path, const FigureStyle& style);
void checkFigureStyle(const FigureStyle& style);

} // namespace fftx
