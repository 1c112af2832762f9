#pragma once

#include "jobs/Result.h"

namespace fftx {

/// The maximum in a live signal's fold, as the transform of one segment. So it takes any level scale, and is stored and
/// compared as any result is, though the samples behind it are gone.
Result heldMaximumOf(const Result& live);

} // namespace fftx
