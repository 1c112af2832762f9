#pragma once

#include "backends/tiled/Crossing.h"
#include "backends/tiled/Tables.h"

namespace fftx::tiled {

/// A kernel `name(source, target, table)`.
struct KernelSource {
    Crossing crossing;
    TileShape shape;
    /// Says what it transforms, slowest axis first: "r2c_4x1920", or "pass1_r2c_4x1920" if others follow.
    std::string name;
    std::vector<Root> table;
};

/// The kernels share one program, since NVIDIA's compiler takes a quarter of a second over even the shortest.
struct ProgramSource {
    /// OpenCL C.
    std::string text;
    /// In the order of their launches.
    std::vector<KernelSource> kernels;
    Index scratchBytes = 0;
};

/// The split must suit the pass, and its tiles fit `localBytes`.
ProgramSource writeProgram(const Pass& pass, const Split& split, Index localBytes);

} // namespace fftx::tiled
