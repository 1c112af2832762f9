#pragma once

#include "plots/PlotGeometry.h"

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

/// Reads the exact bin at a point of a plot. Where a pixel covers many bins, that is the one the pixel shows. It reads
/// only arrays that are ready, and few bins of them, so the GUI thread may call it.
Readout readPlot(const PlotPlan& plan, const PlotGeometry& plot, QPointF point);

} // namespace fftx
