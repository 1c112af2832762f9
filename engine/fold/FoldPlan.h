#pragma once

#include "fold/Fold.h"

#include <array>

namespace fftx {

/// One of the transforms that each segment goes through.
struct FoldLane {
    WindowSpec window;
    /// With any padding.
    Index length = 0;
    Index roll = 0;
    /// Its bins lie half a bin above the usual ones.
    bool isBetweenBins = false;
    /// As for removeOffset(); unset leaves the offset in.
    std::optional<double> leastOffsetShare;
    /// The bins that are kept, and where they start among those of all lanes.
    Index bins = 0;
    Index firstBin = 0;

    bool operator==(const FoldLane&) const = default;
};

/// What is done to each segment. It does not depend on the signal's length.
struct FoldSteps {
    Index channels = 1;
    Index segment = 0;
    Index hop = 0;
    /// Of a sample: 2 if it is complex.
    Index parts = 1;
    /// The transform is r2c.
    bool isHalved = false;
    Precision precision = Precision::Single;
    Detrend detrend = Detrend::None;
    /// The first gives the levels.
    std::vector<FoldLane> lanes;
    /// The fold is long enough to gain from measured plans of FFTW's.
    bool isWorthMeasuring = false;

    Index bins() const { return lanes.front().bins; }
    Index binsOfAllLanes() const { return lanes.back().firstBin + lanes.back().bins; }
    Index samplesIn(Index segments) const { return (segments - 1) * hop + segment; }
    Index segmentsIn(Index samples) const { return samples < segment ? 0 : (samples - segment) / hop + 1; }
    bool operator==(const FoldSteps&) const = default;
};

/// A job and a request, settled.
struct FoldPlan {
    FoldSteps steps;
    /// Of the sliced data.
    Shape shape;
    int timeAxis = 0;
    double normScale = 1;
    Index columns = 0;
    Index segmentsPerColumn = 0;
    /// The lanes behind FoldedBins::plain and ::searched: on the bins, and between them. -1 for none.
    std::array<int, 2> plainLanes{-1, -1};
    std::array<int, 2> searchedLanes{-1, -1};

    bool operator==(const FoldPlan&) const = default;
};

/// Whether the job has segments and a forward transform, and no custom code.
bool isFoldable(const Job& job);
/// Whether it is, and has so many segments that keeping their transforms would take much memory. Throws as
/// resolveJob().
bool isWorthFolding(const Job& job);

/// Reads no values. For a signal that has no end, the job's data stands for any block of at least a segment.
/// Throws ErrorCode::Usage unless the job isFoldable().
FoldPlan planFold(const Job& job, const ResolvedJob& resolved, const FoldRequest& request);

} // namespace fftx
