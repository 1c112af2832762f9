#pragma once

#include "compute/Compute.h"

namespace fftx {

std::shared_ptr<Compute> hostCompute();

/// The address of a buffer of hostCompute(); null for a null buffer.
std::byte* hostAddress(const BufferPtr& buffer);

/// Threaded. Custom code is refused: it is OpenCL C.
void runHostRemap(const Remap& remap, const Memory& from, const Memory& to);

} // namespace fftx
