#pragma once

#include <fftexplorer/Array.h>

#include <string>

namespace fftx {

/// The most that an OpenCL device was measured to do. A GB is 10^9 bytes.
struct DeviceRates {
    std::string device;
    /// The size of each copy and transfer.
    Index bufferBytes = 0;
    /// Bytes read plus bytes written, by the faster of the driver's copy and a kernel.
    double copyGbs = 0;
    double uploadGbs = 0;
    double downloadGbs = 0;
    /// A multiply-add counts as two operations. Zero for a precision that the device lacks.
    double singleGflops = 0;
    double doubleGflops = 0;
};

} // namespace fftx
