#pragma once

#include "compute/opencl/ClCompute.h"

#include <optional>

// Compiled programs in the disk cache, by their source, device and driver.
namespace fftx::tiled {

/// Unset if none was kept, or if it is damaged or the driver refuses it.
std::optional<cl::Program> recallProgram(const ClCompute& device, const std::string& source);
void keepProgram(const ClCompute& device, const std::string& source, const cl::Program& program);

} // namespace fftx::tiled
