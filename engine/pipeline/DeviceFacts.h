#pragma once

#include "pipeline/DeviceRates.h"

#include <fftexplorer/Device.h>

#include <string>
#include <vector>

// A device in words, for the window and the command line alike.
namespace fftx {

struct DeviceFact {
    std::string name;
    std::string value;
};

/// Its clock, cache, and limits on work groups and their memory; only those that the driver states.
std::vector<DeviceFact> limitFacts(const DeviceInfo& device);
/// Copy, upload, download, and arithmetic in single and in double.
std::vector<DeviceFact> rateFacts(const DeviceRates& rates);

} // namespace fftx
