#pragma once

#include "backends/tiled/Cost.h"

namespace fftx::tiled {

/// Throws, with the cause, unless a given split adds up to the pass and each of its tiles can run: ErrorCode::Usage if
/// it could on no device, else ErrorCode::Unsupported.
void requireSuitable(const Split& split, const Pass& pass, const GroupLimits& limits);

} // namespace fftx::tiled
