#pragma once

#include "jobs/Result.h"
#include "settings/ViewSettings.h"

namespace fftx {

/// For each axis of the prepared input, the sample about which phases are shown. Empty if that is the first on all.
Shape phaseOriginOf(const Result& result, PhaseOrigin choice);

} // namespace fftx
