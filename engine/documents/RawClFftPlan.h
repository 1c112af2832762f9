#pragma once

#include "jobs/Job.h"

#include <vector>

namespace fftx {

/// A transform as one clFFT plan on its own, with no kernel of ours to repack the data.
struct RawClFftPlan {
    /// Strides count elements of each side's type.
    struct Dimension {
        Index length = 1;
        Index inStride = 0;
        Index outStride = 0;
    };

    /// In NumPy's order of axes. In place, real rows are padded.
    Layout input;
    Layout output;
    /// In clFFT's order, which starts with the halved axis, or else the fastest.
    std::vector<Dimension> axes;
    Dimension batch;
    /// The batch axes that do not fold into that. Each turn has a stretch of the arrays to itself, whose size is the
    /// stride.
    Dimension loop;
};

/// Throws ErrorCode::Unsupported, with the cause, where clFFT cannot do it so.
RawClFftPlan rawClFftPlan(const Job& job, const ResolvedJob& resolved);

} // namespace fftx
