#pragma once

#include "formats/table/Table.h"

// The steps from a table's columns to signals along one axis, in the order that they run.
namespace fftx {

/// The column that says when or where each row was taken.
std::optional<std::size_t> findTimeColumn(const Table& table, const TableSettings& settings);
/// Whether a rising column of a table with no headings lacks the pace or the start that would show it to be a clock.
bool mayOnlyDrift(const Table& table, std::size_t column);
/// Throws AmbiguousFile for such a time column, unless the settings vouch for it.
void askIfTimesOnlyDrift(const OpenRequest& request, const Table& table, std::size_t column);
/// True for "index", "Sequence", "n" or no name, over numbers that rise by 1.
bool countsRows(const TableColumn& column);
/// A packet counter, which may wrap, or a second clock. With no such name, only an exact count `besideTimes` is one.
bool onlyCounts(const TableColumn& column, bool besideTimes);
/// The seconds in what a column of hours, minutes, seconds or their fractions counts, if its values are within the next
/// larger unit; else 0.
double clockPartSize(const TableColumn& column);
/// Virtuoso's "/out X" before "/out Y", and an oscilloscope's "X" before "CH1".
bool isAbscissa(const Table& table, std::size_t column);
/// The columns that only count the rows or say the time again, or are the times of the columns after them.
std::vector<std::size_t> columnsLikeTime(const Table& table, std::size_t timeColumn);
/// Whether a column has the times of the columns after it, as `timeColumn` has of its own.
bool startsBlock(const Table& table, std::size_t column, std::size_t timeColumn);

/// How a column's neighbouring values compare, missing ones apart.
struct ColumnTrend {
    Index rises = 0;
    Index falls = 0;
    Index steps = 0;
    double smallest = std::numeric_limits<double>::infinity();
    double largest = -std::numeric_limits<double>::infinity();

    explicit ColumnTrend(const std::vector<double>& values);

    bool goesOneWay() const { return rises + falls > 0 && 10 * std::min(rises, falls) <= std::max(rises, falls); }
    bool risesEvenly() const { return steps >= 2 && rises == steps && largest - smallest <= 0.02 * largest; }
    bool oftenStalls() const { return 4 * (rises + falls) <= 3 * steps; }
};

/// The median of the steps by which values rise, or 0 if they never do.
double usualRise(const std::vector<double>& values);
/// How many steps differ from that by at most this share of it.
Index stepsNearUsual(const std::vector<double>& values, double tolerance);
/// NaN is passed over.
bool areWhole(const std::vector<double>& values, double scale = 1);

struct RowTimes {
    /// The columns that it used up, the time first.
    std::vector<std::size_t> columns;
    /// In the axis's unit, and NaN where a row has none. Empty if the rows are only counted.
    std::vector<double> times;
    /// Taken off times that are too large for their steps to show.
    double base = 0;
    /// While the times are being read: what rounding has cost each.
    std::vector<double> rests;
    Axis axis;
    /// The times are seconds since 1970.
    bool isDated = false;
    /// They come from several clocks, of which no one step is true.
    bool isMixed = false;
    /// The choices that were made.
    std::string unitOfNumbers;
    bool assumesSeconds = false;
    DateOrder dateOrder = DateOrder::Auto;
    RepeatedTimes repeatedTimes = RepeatedTimes::Merge;
    std::vector<SourceFact> facts;
    std::vector<std::string> warnings;
};

/// Reads the times in that column, or else takes the axis from the metadata.
RowTimes readRowTimes(const OpenRequest& request, const Table& table, std::optional<std::size_t> column);
/// Finds what the plain numbers in `time` count. Throws AmbiguousFile if nothing shows it.
void applyTimeUnit(const OpenRequest& request, const Table& table, RowTimes& time);
/// A row with no time lies between its neighbours, or one step beyond an end.
void fillMissingTimes(const OpenRequest& request, const Table& table, RowTimes& time);
/// "NAME has a time column, "t", that `problem`."
Error timeRefusal(const OpenRequest& request, const Table& table, std::size_t column, std::string_view problem);

/// Throws AmbiguousFile if the first rows may be a header, and warns if the rows fall short of the stated length.
void checkRowsAgainstHeader(const OpenRequest& request, Table& table, const RowTimes& time);

/// One sensor, run or block of columns.
struct TableSeries {
    /// Empty for the only one, and for a block.
    std::string name;
    std::vector<std::size_t> columns;
    /// Its row at each time, or -1. Empty for all rows as they stand.
    std::vector<Index> rows;
    /// From a column of units.
    std::string unit;

    double at(const std::vector<double>& values, Index position) const {
        const Index row = rows.empty() ? position : rows[position];
        return row < 0 ? noValue : values[row];
    }
};

/// Parts the sensors or runs that `columns` hold, and leaves in `time` the times of them all, which never fall.
/// Throws AmbiguousFile where times repeat or restart and nothing says why, or a column may name sensors.
std::vector<TableSeries> arrangeSeries(const OpenRequest& request, Table& table, RowTimes& time,
                                       const std::vector<std::size_t>& columns);

/// The step, the gaps and the start that the times show.
TableTime calibrateRows(const OpenRequest& request, const Table& table, const std::vector<TableSeries>& series,
                        RowTimes rows);

} // namespace fftx
