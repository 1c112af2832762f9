#pragma once

#include "scene/PlotGeometry.h"

namespace fftx {

struct Readout {
    /// Plain text; empty if there is nothing to read.
    QString text;
    /// The place of the bin that was read.
    QPointF place;
    /// Its layer, which belongs to the plan, and its positions there.
    const Layer* layer = nullptr;
    Index x = 0;
    Index y = 0;
    /// The complex bin there, if the layer has bins.
    std::optional<std::complex<double>> bin;
};

/// What rounds to zero has no sign.
std::string withDecimals(double value, int decimals);

/// A bin's linear level on the plots' scale, as "amplitude 1 V".
std::string describeBinLevel(const PlotPlan& plan, const Layer& layer, Index x, std::complex<double> bin, int digits);

/// Answers at once or not at all.
using Lookup = std::function<std::optional<Frame>(const Question&)>;

/// Reads the exact bin at a point of a plot. Where a pixel covers many bins, that is the one the pixel shows. It asks
/// for few bins, so the GUI thread may call it. While they are not to be had, it reads what was drawn.
Readout readPlot(const Picture& picture, const PlotGeometry& plot, QPointF point, const Lookup& lookUp);

} // namespace fftx
