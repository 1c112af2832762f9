#pragma once

#include "backends/tiled/Crossing.h"
#include "backends/tiled/Tables.h"

namespace fftx::tiled {

struct KernelSource {
    /// Says what it transforms, slowest axis first: "r2c_4x1920".
    std::string name;
    /// OpenCL C for `name(source, target, table)`.
    std::string text;
    std::vector<Root> table;
};

/// The tile must fit `localBytes`.
KernelSource writeKernel(const Crossing& crossing, const TileShape& shape, Index localBytes);

} // namespace fftx::tiled
