#pragma once

#include "fold/SegmentReducer.h"
#include "plan/Program.h"

namespace fftx {

/// What a reducer on a device is made for.
struct ReducerRequest {
    FoldSteps steps;
    /// The type of the samples' numbers.
    DType number = DType::Float32;
    /// No batch needs to hold more.
    Index mostSegments = 1;
    /// Zero is most of the device's memory.
    Index memoryLimitBytes = 0;

    bool operator==(const ReducerRequest&) const = default;
};

/// For a library on an OpenCL device: sizes the batches to fit it, compiles, and has all that pass a trial against the
/// host; see plan/Trial.h.
std::shared_ptr<SegmentReducer> makeDeviceReducer(const ReducerRequest& request, const Executor& executor,
                                                  const Progress& progress);

} // namespace fftx
