#pragma once

#include "formats/SourceInfo.h"

#include <span>

namespace fftx {

/// An even grid for the rows of a table. Its first point is the first row's time.
struct TimeGrid {
    double step = 1;
    Index length = 1;
    /// Of each row, in steps.
    std::vector<double> positions;
};

/// The rows hold two levels in turn, as when a logger writes one only where the value changes.
bool isLogOfChanges(const Array& rows);

/// Fine enough for all that the times can show. `step` is the reader's: the grid's own, where rows are merely missing.
/// Throws ErrorCode::TooLarge if the gaps dwarf the data.
TimeGrid gridForTimes(const Array& rows, std::span<const double> times, double step, bool areUneven, GapRemedy remedy);

} // namespace fftx
