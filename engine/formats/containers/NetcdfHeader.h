#pragma once

#include "formats/InputFile.h"

namespace fftx {

/// Throws unless a classic file holds all that its header promises. The library believes any count, and gives zeros for
/// what is cut off.
void requireWholeNetcdf(const InputFile& file);

} // namespace fftx
