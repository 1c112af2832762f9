#pragma once

#include "backends/tiled/Code.h"

namespace fftx::tiled {

/// Writes the forward DFT of these named values as straight-line code, and returns the names of its bins.
std::vector<std::string> writeButterfly(Code& code, const std::vector<std::string>& values);

/// The real instructions that this takes for each value.
double butterflyWork(Index radix);

} // namespace fftx::tiled
