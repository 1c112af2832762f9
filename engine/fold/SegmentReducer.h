#pragma once

#include "fold/FoldPlan.h"
#include "fold/SampleBlock.h"

namespace fftx {

/// Consecutive segments of each channel.
struct SegmentBatch {
    SampleBlock samples;
    int timeAxis = 0;
    /// Counted from the start of the signal.
    Index firstSegment = 0;
    Index segments = 0;
    /// Zero for no columns.
    Index segmentsPerColumn = 0;
    /// A power of two that multiplies `number - zero`, so that no square overflows or underflows.
    double gain = 1;
    /// Shape (channels, segments): zero for those to leave out.
    std::vector<std::uint8_t> isUsable;

    Index columnOf(Index segment) const { return (firstSegment + segment) / segmentsPerColumn; }
};

/// The powers of some of a batch's segments.
struct SegmentSums {
    /// What turns the root of one into the magnitude of an unscaled transform.
    double scale = 1;
    /// Shape (channels, bins of all lanes), as float64.
    Array sums;
    Array maxima;
    /// Shape (channels, columns, bins), in columnType(): the maxima of the first lane, or -1 where there are none.
    Array columns;
    Index firstColumn = 0;
};

constexpr DType columnType(Precision precision) {
    return precision == Precision::Single ? DType::Float32 : DType::Float64;
}

/// Takes segments through the lanes of some FoldSteps, on the host or on a device.
class SegmentReducer {
public:
    using Sink = std::function<void(const SegmentSums&)>;

    virtual ~SegmentReducer() = default;

    /// The most segments in a batch.
    virtual Index batchSegments() const = 0;
    /// Bytes from which batches are quickest to take.
    virtual Array allocate(Index bytes) { return Array::uninitialized(DType::UInt8, {bytes}); }

    /// Reducers that each keep one thread busy, and may all run at once; none unless that is the quicker way.
    virtual std::vector<std::shared_ptr<SegmentReducer>> strands() { return {}; }

    /// It is done with the samples when it returns, but their sums may come only with the next call.
    virtual void reduce(const SegmentBatch& batch, const Sink& sink) = 0;
    /// Delivers the sums that are still to come.
    virtual void finish(const Sink&) {}
};

} // namespace fftx
