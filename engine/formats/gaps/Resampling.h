#pragma once

#include <fftexplorer/Array.h>

#include <span>

namespace fftx {

/// What a filter makes of `rows`, which lie at `positions` among the points of the grid on which it turned `before`
/// into `after`. All are real and have one column for each signal. The result is float64, and NaN where a row is.
Array filteredRows(const Array& rows, std::span<const double> positions, const Array& before, const Array& after);

} // namespace fftx
