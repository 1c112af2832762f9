#pragma once

#include "bench/Presets.h"

namespace fftx {

/// A back end on a device.
struct SweepTarget {
    /// With the back end set.
    DeviceSettings settings;
    std::string deviceName;
    /// Whether its buffers take the computer's own memory.
    bool usesHostMemory = true;
    /// The request did not name it, so a transform that it cannot do gets no row in a sweep over lengths.
    bool isDefault = false;
};

/// Those that the request names, whether this computer has them or not, or else the preset's that it has.
std::vector<Backend> sweptBackends(const SweepRequest& request, const Inventory& inventory);
/// Throws if the settings name a device that is not there.
std::vector<SweepTarget> sweepTargets(const SweepRequest& request, const Inventory& inventory);

} // namespace fftx
