#pragma once

#include "backends/tiled/Crossing.h"
#include "compute/opencl/Cl.h"

namespace fftx::tiled {

/// What the choice of a split knows of a device.
struct Machine {
    GroupLimits limits;
    Index computeUnits = 1;
    bool isCpu = false;
};

enum class Misfit { Convolution, Values, Items, LocalMemory };

/// What keeps a work group from running the tile, if anything.
std::optional<Misfit> misfitOf(const TileShape& shape, const Crossing& crossing, const GroupLimits& limits);

/// What one work group asks of its compute unit.
struct Demand {
    /// In groups of 32 work items.
    double instructions = 0;
    /// Rows of 128 bytes through local memory, and lines of the nearest cache.
    double localRows = 0;
    double loadLines = 0;
    double storeLines = 0;
    double barriers = 0;
    /// In device memory, with the length of the runs in which they lie.
    double loadBytes = 0;
    double storeBytes = 0;
    double loadRunBytes = 0;
    double storeRunBytes = 0;
    bool storesAligned = true;
    /// The 32-bit registers that an item's values fill, and those of its largest stage.
    Index registers = 0;
    Index butterflyRegisters = 0;
    Index localBytes = 0;
};

Demand demandOf(const Crossing& crossing, const TileShape& shape, const Machine& machine);

/// The time of a kernel, roughly in clock cycles. Only ratios matter.
double costOf(const Crossing& crossing, const TileShape& shape, const Machine& machine);

} // namespace fftx::tiled
