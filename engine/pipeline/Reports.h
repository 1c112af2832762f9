#pragma once

#include "plan/Measures.h"

#include <fftexplorer/Device.h>
#include <fftexplorer/Transform.h>

#include <string>
#include <vector>

namespace fftx {

struct BackendInfo {
    Backend backend = Backend::ClFft;
    std::string version;
    /// Why it cannot be used on this computer; empty if it can.
    std::string problem;
};

struct Inventory {
    std::vector<DeviceInfo> devices;
    std::vector<BackendInfo> backends;
    /// The processor's name, for results of FFTW.
    std::string processor;
    /// How to get a driver, if there is no usable device.
    std::string advice;
    /// Names the drivers that load but offer no device.
    std::string emptyDrivers;
    /// Empty for this computer. The names of a host's devices and processor end in " on " and this.
    std::string host;
    /// Its operating system and architecture, where a worker answered.
    std::string system;
    Index memoryBytes = 0;
    int cores = 0;
};

/// How a job runs.
struct RouteReport {
    /// The device's name, or the processor's for FFTW.
    std::string device;
    /// The library that does the work; never Auto.
    Backend backend = Backend::ClFft;
    /// Its options, if not the default ones: "hardware twiddles, 64 threads".
    std::string tuning;
    /// For DeviceSettings::tuning; empty for a library that Auto never chooses.
    std::string tuningId;
    Precision precision = Precision::Single;
    Route route = Route::Native;
    /// Why the route is not native: "Axis 0 has the prime factor 103, which clFFT lacks."
    std::string reason;
    /// One line for each step: "Gather into a packed buffer", "clFFT c2c 64 × 32, batch 4", ...
    std::vector<std::string> steps;
    /// The device's buffers, counted in elements of each side's type. In-place real rows show their padding.
    Layout inputLayout;
    Layout outputLayout;
    /// Buffers, our scratch and an allowance for the library's.
    Index memoryBytes = 0;
    /// Whether any custom code runs as a clFFT callback.
    bool usesCallbacks = false;
    /// A step copies the data between the host and a device, so the time says little of the library.
    bool isStaged = false;
    /// Auto has yet to be tuned for this job, and runs its first candidate meanwhile.
    bool awaitsTuning = false;
    /// After a run: the data holds NaN or Inf.
    bool hasNonFiniteInput = false;
    /// Those of the data, the settings and the device; after a run, NaN and Inf in the data too.
    std::vector<std::string> warnings;
};

struct FftwTimingReport {
    Duration transform;
    int threads = 0;
    std::string planner;
};

} // namespace fftx
