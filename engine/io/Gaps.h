#pragma once

#include "io/SourceInfo.h"

#include <span>

namespace fftx {

/// Counts NaN and Inf.
Index countMissingValues(const Array& values);

/// A packed copy in which NaN and Inf are zero, or lie on the line between their neighbours. At an end they repeat
/// the nearest value. Channels never mix. `times` gives the position of each row, if not empty.
Array withMissingValuesFilled(const Array& values, int channelAxis, GapRemedy remedy,
                              std::span<const double> times = {});

/// Rows at `times`, which rise, interpolated linearly at `count` points `step` apart from the first. With
/// GapRemedy::Zero, each row goes to its nearest point and the other points are zero.
Array onEvenGrid(const Array& rows, std::span<const double> times, double step, Index count, GapRemedy remedy);

/// Reports the gaps in `values` to `info`, and mends them as asked. `info.gaps` comes with what the reader found
/// wrong with `times`, the positions of the rows; both are empty where the rows are evenly spaced.
Array handleGaps(Array values, std::span<const double> times, GapRemedy remedy, SourceInfo& info);

} // namespace fftx
