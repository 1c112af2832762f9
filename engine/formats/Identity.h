#pragma once

#include "formats/Opening.h"

namespace fftx {

/// Names the values that the settings take from an open file, for openByIdentity().
SourceIdentity identityOf(const OpeningStage& opening, const Settings& settings);

} // namespace fftx
