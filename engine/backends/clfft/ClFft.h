#pragma once

#include "backends/Registry.h"

namespace fftx {

std::shared_ptr<Library> makeClFft(const std::shared_ptr<ClCompute>& device);
std::string clFftVersion();

std::unique_ptr<PassPlan> planClFft(ClCompute& device, const Pass& pass);
std::string clFftKernelSource(ClCompute& device, const Pass& pass);

} // namespace fftx
