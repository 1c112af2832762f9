#pragma once

#include "compute/opencl/Cl.h"

namespace fftx {

/// Switches on what the platform's driver needs to give right results. Call it before anything is compiled there.
void cureDriver(const cl::Platform& platform);

/// Whether a platform with this CL_PLATFORM_VERSION miscompiles barriers under its default way of running work groups.
bool miscompilesBarriers(std::string_view platformVersion);

/// Words to follow the driver's name in messages, if the user has set something else in place of its cure.
std::string refusedCure(std::string_view platformVersion);

/// CL_KERNEL_WORK_GROUP_SIZE, or the device's own limit where the driver gives one number for every kernel.
Index largestGroupOf(const cl::Kernel& kernel, const cl::Device& device);

} // namespace fftx
