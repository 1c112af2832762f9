#pragma once

#include <fftexplorer/Array.h>

#include <span>

namespace fftx {

/// Real columns of shape (points, columns), interpolated at positions that may lie between the points, as float64.
Array valuesAtPositions(const Array& columns, std::span<const double> positions);

} // namespace fftx
