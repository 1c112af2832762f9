#pragma once

#include "jobs/Job.h"

namespace fftx {

/// What the device under test can do. Cases leave out the rest.
struct SelfTestAbilities {
    bool hasDouble = true;
    bool runsCustomCode = true;
};

/// A random guarded job. The same arguments give the same job on every computer.
Job selfTestJob(std::uint64_t seed, const DeviceSettings& device, const SelfTestAbilities& abilities);

/// "r2c double 6x35x8, axes 2,0, in place, sliced"
std::string describeSelfTestJob(const Job& job);

} // namespace fftx
