#pragma once

#include "backends/Launch.h"
#include "plan/Measures.h"
#include "plan/MemoryUse.h"

#include <fftexplorer/Device.h>

#include <optional>
#include <vector>

namespace fftx {

/// What one transform does on its device. It is taken apart from the TimingReport, which it helps to explain.
struct ProfileReport {
    /// Each with its median time. Empty for a library that does not use OpenCL.
    std::vector<Launch> launches;
    /// How many a streamed batch has. The launches are those of all of them.
    Index pieces = 1;
    /// A device copy of as many bytes as the smaller of input and output. Unset where TimingReport::copy is just that;
    /// with no runs where it could not be timed.
    std::optional<Duration> copy;
    MemoryUse memory;
    /// Unset for a library that does not use OpenCL.
    std::optional<DeviceInfo> device;
    /// A GPU's measured peak, in the transform's precision; otherwise zero.
    double peakGflops = 0;
};

} // namespace fftx
