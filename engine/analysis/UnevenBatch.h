#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// Whether a transform over `axes` would suffer from sharing its arithmetic with another of the batch: one holds NaN or
/// Inf, or has a peak over 256 times that of another.
bool isUnevenBatch(const Array& values, const std::vector<int>& axes);

} // namespace fftx
