#pragma once

#include "formats/gaps/TimeGrid.h"

namespace fftx {

/// Counts NaN and Inf.
Index countMissingValues(const Array& values);

/// A view of the elements along one axis, from a position that is zero on it.
Array lineOf(const Array& array, int axis, const Shape& start);

/// A packed copy in which NaN and Inf are zero, hold the value before them, or lie on the line between their
/// neighbours. At an end they repeat the nearest value. Channels never mix. `times` gives the position of each row,
/// if not empty.
Array withMissingValuesFilled(const Array& values, int channelAxis, GapRemedy remedy,
                              std::span<const double> times = {});

/// The rows on their grid, with zeros, held values or straight lines between them.
Array onEvenGrid(const Array& rows, const TimeGrid& grid, GapRemedy remedy);

} // namespace fftx
