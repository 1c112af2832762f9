#pragma once

#include "backends/Library.h"
#include "compute/opencl/Cl.h"

// What clFFT 2.12 will do with a pass, which it cannot be asked without compiling, allocating or aborting.
namespace fftx {

/// The longest axis that one kernel transforms.
Index clFftSingleKernelLength(Precision precision, const GroupLimits& limits);

/// Whether the limits are those that clFFT was written for. Below them only plans of one kernel are safe: its
/// transposes have fixed work groups, and it aborts while it splits a long axis.
bool suitsAllOfClFft(const GroupLimits& limits);
/// Whether an axis of this length, alone in its pass, takes one kernel that suits the limits.
bool isOneClFftKernel(Index length, Precision precision, const GroupLimits& limits);

/// An upper bound for each buffer that it allocates.
Index largestClFftBuffer(const Pass& pass, const GroupLimits& limits);

} // namespace fftx
