#pragma once

#include "backends/Registry.h"

namespace fftx {

/// On the CUDA device named like `device`, or the first if that is null. The driver and cuFFT load on first use;
/// both functions throw ErrorCode::Unsupported if either is missing.
std::shared_ptr<Library> makeCuFft(const std::shared_ptr<ClCompute>& device);
std::string cuFftVersion();

} // namespace fftx
