#pragma once

#include "backends/Registry.h"

namespace fftx {

/// With a split, it refuses a pass of any other lengths.
std::shared_ptr<Library> makeTiled(const std::shared_ptr<ClCompute>& device, const Candidate& options);

/// The splits of a pass that are most worth timing, as Candidate::split.
std::vector<std::string> promisingSplits(const Pass& pass, const ClCompute& device, std::size_t count);

} // namespace fftx
