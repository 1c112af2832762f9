#pragma once

#include "core/Progress.h"
#include "pipeline/DeviceRates.h"

#include <fftexplorer/Transform.h>

#include <map>
#include <utility>

namespace fftx {

class ClCompute;

/// Measures the peaks of OpenCL devices.
class RateMeter {
public:
    /// Anew on each call. A limit of zero is none.
    static DeviceRates measureAll(ClCompute& device, Index memoryLimitBytes, const Progress& progress);
    /// Measured once for each device and precision. Zero if the device fails at it.
    double peakGflops(ClCompute& device, Precision precision, const Progress& progress);

private:
    std::map<std::pair<const ClCompute*, Precision>, double> m_gflops;
};

} // namespace fftx
