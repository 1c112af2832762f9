#pragma once

#include "backends/Registry.h"

namespace fftx {

/// The DFT as a matrix product: N^2 work, for showing why the FFT exists.
std::shared_ptr<Library> makeDirectDft(const std::shared_ptr<ClCompute>& device);

} // namespace fftx
