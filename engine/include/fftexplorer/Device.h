#pragma once

#include <fftexplorer/Array.h>

#include <string>
#include <vector>

namespace fftx {

enum class DeviceType { Gpu, Cpu, Other };

struct DeviceInfo {
    int index = 0;
    std::string name;
    std::string vendor;
    std::string platform;
    std::string driver;
    std::string openClVersion;
    DeviceType type = DeviceType::Other;
    int computeUnits = 0;
    Index memoryBytes = 0;
    Index largestAllocationBytes = 0;
    Index localMemoryBytes = 0;
    bool hasDouble = false;
    /// Why the device cannot be used; empty if it can.
    std::string problem;

    // As the driver states them; zero or empty where it does not.
    std::string languageVersion;
    int clockMHz = 0;
    /// The cache of global memory. A GPU's driver often gives only the first level.
    Index cacheBytes = 0;
    Index cacheLineBytes = 0;
    Index constantMemoryBytes = 0;
    Index largestWorkGroup = 0;
    /// The most work items along each side of a work group.
    Shape largestWorkGroupSides;
    std::vector<std::string> extensions;

    bool operator==(const DeviceInfo&) const = default;
};

/// Every OpenCL device, usable or not. Empty where no driver is installed.
std::vector<DeviceInfo> listDevices();

/// Picks by index, "gpu", "cpu" or part of a name. An empty choice is the best GPU, else any usable device.
/// Throws if no usable device matches.
DeviceInfo chooseDevice(const std::vector<DeviceInfo>& devices, const std::string& choice = {});

} // namespace fftx
