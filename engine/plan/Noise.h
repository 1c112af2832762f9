#pragma once

#include "compute/Storage.h"

namespace fftx {

/// Seeded noise that fills a storage from the start of its buffer. Each real number has a size from 1/2 to 1, or from
/// 50 to 100 in an integer type, so that every one of them counts.
Array noiseIn(const Storage& storage, std::uint64_t seed = 0);

} // namespace fftx
