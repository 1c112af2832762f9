#include "core/Text.h"
#include "io/table/RowTimes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// Rows of numbers at either end of a table that describe it, and are no part of it.
namespace fftx {
namespace {

std::vector<const TableColumn*> columnsFilledIn(const Table& table, Index row) {
    std::vector<const TableColumn*> columns;
    for (const TableColumn& column : table.columns) {
        if (column.kind >= CellKind::Number && !std::isnan(column.values[row]))
            columns.push_back(&column);
    }
    return columns;
}

/// How far the value in a row is from the middle of its neighbours.
double bendAt(const TableColumn& column, Index row) {
    return std::abs(column.values[row - 1] - 2 * column.values[row] + column.values[row + 1]);
}

/// A clock or a counter runs on through the rows around `row`.
bool ticksThrough(const Table& table, Index row) {
    return std::ranges::any_of(columnsFilledIn(table, row), [&](const TableColumn* column) {
        const double step = std::abs(column->values[row] - column->values[row - 1]);
        return bendAt(*column, row) < 0.01 * step && (column == &table.columns.front() || isTimeName(column->name));
    });
}

/// BIOPAC puts each channel's length under its name.
bool startsWithLengths(const Table& table) {
    const auto length = double(table.rows() - 1);
    const auto columns = columnsFilledIn(table, 0);
    const auto isCount = [&](const TableColumn* column) {
        return column->values[0] >= 16 && column->values[0] <= length && areWhole({column->values[0]});
    };
    const auto standsOut = [&](const TableColumn* column) {
        return column->values[0] == length &&
               std::none_of(column->values.begin() + 1, column->values.begin() + 16,
                            [&](double value) { return std::abs(value / length - 1) < 0.2; });
    };
    return table.hasNames && std::ranges::all_of(columns, isCount) && std::ranges::any_of(columns, standsOut);
}

/// pandas heads unnamed columns "0" or "0,1". A signal may start so too, but then its next values continue from there.
bool startsWithColumnNumbers(const Table& table) {
    if (table.hasNames || table.lines.front() != 1 || ticksThrough(table, 1))
        return false;
    bool standsOut = false;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& column = table.columns[index];
        if (column.firstValue != std::to_string(index) || column.kind != CellKind::Number || areWhole(column.values))
            return false;
        double most = 0;
        for (Index row = 2; row + 1 < table.rows(); ++row)
            most = std::max(most, bendAt(column, row));
        standsOut |= bendAt(column, 1) > 2 * most;
    }
    return standsOut;
}

bool holdsTotals(const Table& table, Index row) {
    bool standsOut = false;
    for (const TableColumn* column : columnsFilledIn(table, row)) {
        double sum = 0;
        double largest = 0;
        for (const double value : std::span(column->values).first(row)) {
            sum += std::isnan(value) ? 0 : value;
            largest = std::max(largest, std::abs(value));
        }
        standsOut |= std::abs(sum) > 3 * largest && std::abs(column->values[row] / sum - 1) < 1e-3;
    }
    return standsOut;
}

/// The first of the last few rows, if they are sums or stand apart below the table's only blank line; else the end.
Index startOfSummary(const Table& table) {
    const Index rows = table.rows();
    const auto gap = std::ranges::adjacent_find(table.lines, [](Index a, Index b) { return b > a + 1; });
    const Index apart = gap - table.lines.begin() + 1;
    if (apart < rows && apart + 8 >= rows && apart >= 8 * (rows - apart) && !ticksThrough(table, apart - 1))
        return apart;
    Index end = rows;
    if (holdsTotals(table, rows - 1)) {
        for (--end; end > rows - 8 && columnsFilledIn(table, end - 1).empty();)
            --end;
    }
    return end;
}

} // namespace

void dropRowsThatAreNoSamples(Table& table, const TableSettings& settings) {
    if (table.rows() <= 16 || settings.layout == TableLayout::Matrix)
        return;
    const Index end = startOfSummary(table);
    if (end < table.rows()) {
        table.warnings.push_back(fmt::format(
            "The numbers from line {} on seem to sum up the table, and were passed over.", table.lines[end]));
        table.keepRows(0, end);
    }
    if (table.rows() <= 16)
        return;
    if (lowercase(settings.timeColumn) != "none" && startsWithColumnNumbers(table))
        table.warnings.emplace_back("Line 1 only numbers the columns, so it was taken as a heading. To keep it, use no "
                                    "time column (--time-column none).");
    else if (!startsWithLengths(table))
        return;
    table.keepRows(1, table.rows());
}

} // namespace fftx
