#pragma once

#include "canvas/PlotGrid.h"
#include "state/Workspace.h"

namespace fftx {

/// Held while a parameter is on the move. The scales stay still, and no timing starts in a pause: stopping one can cost
/// the worker, and with it the compiled plan.
using MovingParameter = std::array<std::shared_ptr<void>, 2>;

inline MovingParameter beginMovingParameter(Workspace& workspace, PlotGrid& grid) {
    return {grid.holdRanges(), workspace.runner().scheduler().holdMeasurements()};
}

} // namespace fftx
