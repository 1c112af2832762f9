#pragma once

#include "fold/Folder.h"
#include "fold/SignalReader.h"

// Two ways to take a whole signal through a new Folder.
namespace fftx {

/// Called on the feeding thread, with the segments that have been added. It may throw.
using BatchListener = std::function<void(Index segments)>;
using Strands = std::vector<std::shared_ptr<SegmentReducer>>;

/// One thread reads the next batch, while the folder's reducer has this one.
void feedReadingAhead(Folder& folder, const SignalReader& reader, const BatchListener& listener,
                      const Progress& progress);

/// Each strand has a thread that reads batches and reduces them, so that no core waits for another. They are added in
/// order, and the same signal always gives the same sums.
void feedFromStrands(Folder& folder, const SignalReader& reader, const Strands& strands, const BatchListener& listener,
                     const Progress& progress);

} // namespace fftx
