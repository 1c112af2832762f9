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
};

/// What rounds to zero has no sign.
std::string withDecimals(double value, int decimals);

/// A bin's linear level on the plots' scale, as "amplitude 1 V".
std::string describeBinLevel(const PlotPlan& plan, const Layer& layer, Index x, std::complex<double> bin, int digits);

/// Reads the exact bin at a point of a plot. Where a pixel covers many bins, that is the one the pixel shows. It reads
/// only arrays that are ready, and few bins of them, so the GUI thread may call it.
Readout readPlot(const PlotPlan& plan, const PlotGeometry& plot, QPointF point);

} // namespace fftx
