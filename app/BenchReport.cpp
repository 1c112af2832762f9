#include "BenchReport.h"

#include "Console.h"
#include "bench/Advice.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {

BenchTable::BenchTable(const std::vector<BenchRow>& rows, bool showsFftw, Preset preset) {
    for (BenchColumn column : benchColumns()) {
        if (!(column.use == ColumnUse::Always || (column.use == ColumnUse::Fftw && showsFftw) ||
              (column.use == ColumnUse::Ceiling && (preset == Preset::Peers || preset == Preset::Random)) ||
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
    fftx::printLine(line.substr(0, line.find_last_not_of(' ') + 1));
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
    printLine();
    const std::string provenance = provenanceOf(results);
    for (const std::string_view line : split(provenance, '\n'))
        printLine(line);
    printLine("Cases: {}.", statusTally(results));
    for (const std::string& sentence : adviceFor(results))
        printLine(sentence);
}

} // namespace fftx
