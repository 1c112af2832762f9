#pragma once

#include "backends/Registry.h"
#include "plan/Runner.h"

namespace fftx {

/// What Backend::Auto runs until it has been tuned: the candidate that compiles soonest.
Candidate untunedCandidate();

/// The winner of an earlier tune() of this transform on this device and driver. A damaged record counts as none.
std::optional<Candidate> rememberedCandidate(const RunRequest& request, const DeviceInfo& device);

/// Times the OpenCL libraries and their options on noise, and remembers the fastest that passes the error limit.
Candidate tune(const RunRequest& request, const std::shared_ptr<ClCompute>& device, const Progress& progress);

/// The library that the options name or, for Backend::Auto, the winner, which is found now unless it is remembered.
Candidate settledCandidate(const TransformOptions& options, const RunRequest& request,
                           const std::shared_ptr<ClCompute>& device);

} // namespace fftx
