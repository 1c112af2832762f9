#pragma once

#include <fftexplorer/Array.h>

#include <functional>
#include <string>

class QIODevice;

namespace fftx {

struct TimedRows {
    /// One for each row; empty for a bare matrix.
    std::vector<double> times;
    /// Real, of shape (rows, columns).
    Array values;
};

/// CSV that reads back as the very same values.
class TableWriter {
public:
    /// The time's heading comes first. `times` show how all are to be spelt, and run from the first to the last; dates
    /// are seconds since 1970. A bare matrix has neither headings nor times.
    explicit TableWriter(QIODevice& file, const std::vector<std::string>& headings = {},
                         const std::vector<double>& times = {}, bool areDates = false);

    void write(const TimedRows& rows);

private:
    void endLine();
    void flush();

    QIODevice& m_file;
    std::function<std::string(double)> m_timeText;
    std::string m_text;
};

} // namespace fftx
