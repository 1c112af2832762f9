#pragma once

#include "jobs/Job.h"

namespace fftx {

/// The job's values, but for 64-bit counts too large for a double to tell apart. Those come back as int64, each less
/// the first count of its transform, which detrending would take away only after it had been rounded.
Array countsFromFirst(const Job& job);

} // namespace fftx
