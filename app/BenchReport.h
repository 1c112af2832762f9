#pragma once

#include "bench/Columns.h"

// How `bench` shows a sweep on the console.
namespace fftx {

/// Prints rows as they come, under a header, on stdout.
class BenchTable {
public:
    /// The widths fit all of `rows`, which need not have run yet.
    BenchTable(const std::vector<BenchRow>& rows, bool showsFftw, Preset preset);

    void print(const BenchRow& row);

private:
    void printLine(const std::function<std::string(const BenchColumn&)>& textOf) const;

    std::vector<BenchColumn> m_columns;
    bool m_hasHeader = false;
};

void printBenchTable(const BenchResults& results);
/// The hardware, the versions, the count of each status and the advice.
void printBenchSummary(const BenchResults& results);

/// The running case and the time left, on stderr: one line that is rewritten on a terminal, and a line for each case
/// in a log.
class ConsoleCountdown {
public:
    explicit ConsoleCountdown(std::size_t cases);

    void show(const BenchRow& row, std::optional<double> secondsLeft);
    void clear();

private:
    std::size_t m_cases;
    std::size_t m_started = 0;
    bool m_isTerminal = false;
};

} // namespace fftx
