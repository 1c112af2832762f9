#pragma once

#include <fftexplorer/Device.h>

namespace fftx {

/// A GPU or an accelerator, and not a software renderer or a simulator that poses as one.
bool isRealGpu(const DeviceInfo& device);

/// Whether `a` makes a better default than `b`.
bool isBetterDevice(const DeviceInfo& a, const DeviceInfo& b);

} // namespace fftx
