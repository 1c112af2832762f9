#pragma once

#include "analysis/Chart.h"
#include "bench/Results.h"

namespace fftx {

/// The charts of one preset, with all of these runs of it side by side. Those with nothing to show are left out.
std::vector<Chart> benchCharts(std::span<const BenchResults> runs);

} // namespace fftx
