#pragma once

#include "compute/Compute.h"

// What is known to work, or not, on one device under one driver with this version of the engine.
namespace fftx {

struct TrialVerdict {
    /// One line; empty if the subject passed.
    std::string problem;
    /// Whether later processes learn of it, through the cache folder.
    bool lasts = true;
};

std::optional<TrialVerdict> verdictOn(const ComputeLimits& device, const std::string& subject);
void recordVerdict(const ComputeLimits& device, const std::string& subject, const TrialVerdict& verdict);

} // namespace fftx
