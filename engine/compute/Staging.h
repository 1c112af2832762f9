#pragma once

#include "compute/Remap.h"

#include <string_view>

namespace fftx {

/// Whether a remap only moves interleaved values, makes them Hermitian and scales them. Even a Compute that stages its
/// helper kernels through the host does that itself.
bool isPlainCopy(const Remap& remap);

} // namespace fftx
