#pragma once

#include <fftexplorer/Array.h>

#include <string>

namespace fftx {

struct TimedRows {
    /// The time's first; empty for a bare matrix.
    std::vector<std::string> headings;
    /// One for each row; empty for a bare matrix.
    std::vector<double> times;
    /// The times are seconds since 1970, and are written as dates.
    bool isDated = false;
    /// Real, of shape (rows, columns).
    Array values;
};

/// CSV that reads back as the very same values.
void saveTable(const std::string& path, const TimedRows& rows);

} // namespace fftx
