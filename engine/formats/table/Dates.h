#pragma once

#include "formats/table/CellText.h"

namespace fftx {

inline constexpr double secondsPerDay = 86400;
/// 1 January 1970, as spreadsheets count days.
inline constexpr double spreadsheetEpochDay = 25569;

/// Seconds since 1970 at midnight UTC, or NaN if there is no such day.
double secondsAtDate(Index year, Index month, Index day);

/// A date, a time of day or both, as people write them. A time with no zone is taken as UTC.
std::optional<Cell> parseDateCell(std::string_view text);

/// "1958-03-29" or "2024-01-31 10:00:00".
std::string formatDate(double seconds);

} // namespace fftx
