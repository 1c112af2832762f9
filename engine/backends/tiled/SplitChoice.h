#pragma once

#include "backends/tiled/ShapeChoice.h"

namespace fftx::tiled {

/// The ways to share a pass among kernels that look best at a glance, cheapest first.
std::vector<Division> chooseDivisions(const Pass& pass, const Machine& machine, std::size_t count);

/// The cost model's favourite, and then up to `count` in all that differ enough to be worth timing. Empty if the
/// machine is too small.
std::vector<Split> chooseSplits(const Pass& pass, const Machine& machine, std::size_t count);

} // namespace fftx::tiled
