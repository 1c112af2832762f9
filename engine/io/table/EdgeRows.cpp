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

/// How far a recursion that fits the other rows, run backwards, misses the first row and, at most, those others.
std::pair<double, double> missesOfRecursion(const std::vector<double>& values) {
    const std::size_t end = std::min<std::size_t>(values.size() - 3, 1000);
    const auto rise = [&](std::size_t row) { return values[row] - values[row + 1]; };
    double fit = 0;
    double power = 0;
    for (std::size_t row = 1; row < end; ++row) {
        fit += (rise(row) + rise(row + 2)) * rise(row + 1);
        power += rise(row + 1) * rise(row + 1);
    }
    const auto miss = [&](std::size_t row) {
        return std::abs(rise(row) + rise(row + 2) - fit / power * rise(row + 1));
    };
    double most = 0;
    for (std::size_t row = 1; row < end; ++row)
        most = std::max(most, miss(row));
    return {miss(0), most};
}

enum class FirstRow { Sample, Doubtful, Heading };

/// pandas heads unnamed columns "0" or "0,1", and spectrometers by their wavelengths. A signal may start so too, but
/// then its next values continue from there.
FirstRow judgeFirstRow(const Table& table) {
    if (table.hasNames || table.lines.front() != 1 || ticksThrough(table, 1))
        return FirstRow::Sample;
    bool numbersColumns = true;
    bool towers = table.columns.size() > 1;
    bool standsOut = table.columns.size() > 2;
    bool continues = false;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& column = table.columns[index];
        const std::vector<double>& values = column.values;
        if (column.kind != CellKind::Number || areWhole(values) || !areWhole({values[0]}))
            return FirstRow::Sample;
        const auto [lowest, highest] = std::minmax_element(values.begin() + 1, values.end());
        numbersColumns &= column.firstValue == std::to_string(index);
        towers &= values[0] > *highest + 10 * (*highest - *lowest) &&
                  (index == 0 || values[0] > table.columns[index - 1].values[0]);
        const auto [first, most] = missesOfRecursion(values);
        standsOut |= first > 1.5 * most + 1e-3 * (*highest - *lowest);
        continues |= most < 0.1 * (*highest - *lowest);
    }
    if (towers || (numbersColumns && standsOut))
        return FirstRow::Heading;
    return numbersColumns && !continues ? FirstRow::Doubtful : FirstRow::Sample;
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
    const FirstRow first = lowercase(settings.timeColumn) == "none" ? FirstRow::Sample : judgeFirstRow(table);
    if (first == FirstRow::Doubtful)
        table.warnings.emplace_back(
            "Line 1 was taken as a sample. If it only numbers the columns, pass over it (--skip-lines 1).");
    if (first == FirstRow::Heading)
        table.warnings.emplace_back("Line 1 only numbers the columns, so it was taken as a heading. To keep it, use no "
                                    "time column (--time-column none).");
    else if (!startsWithLengths(table))
        return;
    table.keepRows(1, table.rows());
}

} // namespace fftx
