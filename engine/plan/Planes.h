#pragma once

#include "compute/Compute.h"

// Host arrays are always interleaved. Planar ones are split and joined on the host, where that compiles nothing.
namespace fftx {

/// Fills existing memory. The array's layout counts from the start of the buffers.
void sendTo(Compute& compute, const Array& values, const Memory& memory, bool planar);

/// A packed array, without the storage's padding and gaps.
Array fetchFrom(Compute& compute, const Memory& memory, const Storage& storage, Order order);

} // namespace fftx
