#pragma once

#include "backends/Launch.h"
#include "plan/Recipe.h"
#include "plan/Timing.h"

#include <functional>
#include <vector>

namespace fftx {

/// The launches of one transform, each with its median time over a few. `enqueueStep` does one step of what `work`
/// launches. Empty off OpenCL, and where the system hides a library's launches: a part of them would mislead.
std::vector<Launch> timeLaunches(const Compute& compute, const Recipe& recipe, const TimedWork& work,
                                 const std::function<void(std::size_t step)>& enqueueStep, const Progress& progress);

} // namespace fftx
