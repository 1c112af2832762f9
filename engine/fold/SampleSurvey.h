#pragma once

#include "fold/SegmentReducer.h"

#include <cmath>

namespace fftx {

/// The extremes of the finite numbers in some samples, for each part.
struct SampleRange {
    std::array<double, 2> low{HUGE_VAL, HUGE_VAL};
    std::array<double, 2> high{-HUGE_VAL, -HUGE_VAL};
    Index nonFinite = 0;

    void include(const SampleRange& other);
};

/// What the samples of a batch are like, before any is transformed.
struct SampleSurvey {
    /// Shape (channels, columns), with one column if the batch has none; empty if there was no need to look.
    std::vector<SampleRange> ranges;
    Index columns = 1;
};

/// Sets the batch's gain and marks its usable segments. A sample counts for the segment whose middle is nearest, so
/// those at the edges are left to the neighbouring batches, unless the signal starts or ends there.
SampleSurvey surveyBatch(SegmentBatch& batch, const FoldSteps& steps, bool startsSignal, bool endsSignal);

} // namespace fftx
