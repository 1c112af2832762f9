#include "BenchReport.h"

#include "bench/Advice.h"
#include "bench/Forecast.h"

#include <fmt/format.h>

#include <algorithm>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace fftx {

BenchTable::BenchTable(const std::vector<BenchRow>& rows, bool showsFftw, Preset preset) {
    for (BenchColumn column : benchColumns()) {
        if (!(column.use == ColumnUse::Always || (column.use == ColumnUse::Fftw && showsFftw) ||
              (column.use == ColumnUse::Ceiling && preset == Preset::Peers) ||
              (column.use == ColumnUse::SeveralDevices && spanSeveralDevices(rows))))
            continue;
        column.width = std::max(column.width, static_cast<int>(column.title.size()));
        for (const BenchRow& row : rows)
            column.width = std::max(column.width, column.value ? 0 : static_cast<int>(column.text(row).size()));
        m_columns.push_back(column);
    }
}

void BenchTable::printLine(const std::function<std::string(const BenchColumn&)>& textOf) const {
    std::string line;
    for (const BenchColumn& column : m_columns)
        line += column.value ? fmt::format("{:>{}}  ", textOf(column), column.width)
                             : fmt::format("{:<{}}  ", textOf(column), column.width);
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    std::fflush(stdout);
}

void BenchTable::print(const BenchRow& row) {
    if (!m_hasHeader)
        printLine([](const BenchColumn& column) { return column.title; });
    m_hasHeader = true;
    printLine([&](const BenchColumn& column) { return column.text(row); });
}

void printBenchTable(const BenchResults& results) {
    const bool hasFftw = std::ranges::any_of(results.rows, [](const BenchRow& row) { return row.fftw.has_value(); });
    BenchTable table(results.rows, hasFftw, results.preset);
    for (const BenchRow& row : results.rows)
        table.print(row);
}

void printBenchSummary(const BenchResults& results) {
    fmt::print("\n{}\nCases: {}.\n", provenanceOf(results), statusTally(results));
    for (const std::string& sentence : adviceFor(results))
        fmt::print("{}\n", sentence);
}

ConsoleCountdown::ConsoleCountdown(std::size_t cases) : m_cases(cases) {
#if __has_include(<unistd.h>)
    m_isTerminal = isatty(STDERR_FILENO) != 0;
#endif
}

void ConsoleCountdown::show(const BenchRow& row, std::optional<double> secondsLeft) {
    const std::string line =
        fmt::format("[{}/{}{}] {}: {}", ++m_started, m_cases, secondsLeft ? ", " + formatTimeLeft(*secondsLeft) : "",
                    row.label, row.backendName());
    // A line that wraps could not be erased.
    fmt::print(stderr, "{}", m_isTerminal ? line.substr(0, 79) : line + '\n');
}

void ConsoleCountdown::clear() {
    if (m_isTerminal)
        fmt::print(stderr, "\r\x1b[K");
}

} // namespace fftx
