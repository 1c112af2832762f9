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

} // namespace fftx
