#pragma once

#include "jobs/FilterJob.h"

// A second array, fitted to the stack of the data that is filtered. All throw ErrorCode::Usage if it cannot be.
namespace fftx {

/// The named or loaded kernel, as namedKernel() gives it.
Array kernelOf(const FilterJob& job, const FilterGeometry& geometry);

/// The lengths of that kernel, without reading or making its weights.
Triple kernelLengthsOf(const FilterJob& job, const FilterGeometry& geometry);

/// The data that lends its phase, cropped or padded with zeros if need be, with a warning. Its batch may be one.
Array lenderOf(const FilterJob& job, const FilterGeometry& geometry, std::vector<std::string>& warnings);

} // namespace fftx
