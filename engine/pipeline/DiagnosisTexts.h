#pragma once

#include "pipeline/Diagnosis.h"

#include <string>
#include <vector>

// A Diagnosis in words, for the window and the command line alike.
namespace fftx {

/// "Five kernels, two of them transposes; two passes over memory would take about a sixth of the time."
std::string conclusionOf(const Diagnosis& diagnosis);
/// How the launches add up against the total. Empty if there are none.
std::string describeLaunchSum(const Diagnosis& diagnosis);

/// "fft_fwd", or "fft_fwd × 2000"
std::string launchTitle(const Launch& launch);
/// "4096 groups of 128"
std::string describeWorkSize(const Launch& launch);
/// "two passes"
std::string describePasses(const MemoryFloor& floor);

struct MemoryPart {
    /// In JSON.
    std::string key;
    std::string title;
    Index bytes = 0;
};
/// Always the same parts in the same order, the empty ones too.
std::vector<MemoryPart> partsOf(const MemoryUse& memory);

} // namespace fftx
