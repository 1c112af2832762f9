#pragma once

#include "compute/Storage.h"
#include "fold/SegmentReducer.h"

namespace fftx {

class ClCompute;

/// Enqueues the complex transform of every row of a batch, out of place.
using RowFft = std::function<void(const Memory& in, const Memory& out)>;

struct ClReducerShape {
    /// The type of the samples' numbers, which the device must have.
    DType number = DType::Float32;
    Index batchSegments = 1;
};

/// The memory that it takes besides the FFTs', and the size of its largest buffer.
std::pair<Index, Index> clReducerBytes(const FoldSteps& steps, const ClReducerShape& shape);

/// Samples go up as they are stored, on a queue of their own, while the batch before them is still being transformed.
/// Only sums come back. `planRows` is called once for each length among the lanes.
std::shared_ptr<SegmentReducer> makeClReducer(const std::shared_ptr<ClCompute>& device, const FoldSteps& steps,
                                              const ClReducerShape& shape,
                                              const std::function<RowFft(Index length)>& planRows);

} // namespace fftx
