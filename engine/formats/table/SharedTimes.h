#pragma once

#include "formats/table/RowTimes.h"

namespace fftx {

/// Leaves in `time` one axis for series that each have their own `times`. Those that keep pace with the longest, to
/// `tolerance` of a step, take its times. Otherwise each is missing at the times that only others have.
void shareTimes(const InputFile& file, const Table& table, RowTimes& time, std::vector<TableSeries>& all,
                const std::vector<std::vector<double>>& times, double tolerance);

/// Throws if the channels would have far more values than the table, or than the memory holds.
void requireRoomForSeries(const InputFile& file, const Table& table, double values);

} // namespace fftx
