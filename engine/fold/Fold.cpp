#include "fold/Fold.h"

namespace fftx {

Axis Fold::columnAxis(const ResolvedJob& job) const {
    Axis axis = job.inputAxes[job.segmentAxis];
    const auto pooled = static_cast<double>(segmentsPerColumn);
    axis.origin += axis.step * (static_cast<double>(firstColumn) * pooled + (pooled - 1) / 2);
    axis.step *= pooled;
    return axis;
}

} // namespace fftx
