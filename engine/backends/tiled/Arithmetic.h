#pragma once

#include "backends/tiled/Indexing.h"
#include "backends/tiled/Tables.h"

namespace fftx::tiled {

/// The functions that the arithmetic calls.
extern const char* const arithmeticPrelude;

/// The kernel must have declared `rest<axis>`: the tile's place among the points that are left to later kernels.
void writeOperation(Operation operation, const Turn& turn, const TileShape& shape, Code& code, Tables& tables);

} // namespace fftx::tiled
