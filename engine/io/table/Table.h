#pragma once

#include "io/FileFormat.h"
#include "io/table/Cells.h"
#include "io/table/Records.h"

// The steps from text to columns of numbers, in the order that they run.
namespace fftx {

struct TableDialect {
    /// Auto for a single column.
    Separator separator = Separator::Auto;
    DecimalMark decimal = DecimalMark::Point;
    std::vector<std::string> warnings;
};

/// Throws where the numbers could be read in two ways.
TableDialect detectDialect(const OpenRequest& request, std::string_view text);

struct TableColumn {
    /// Empty if the file gives none.
    std::string name;
    std::string unit;
    /// It holds an oscilloscope's settings, beside the samples.
    bool isSettings = false;

    /// The commonest kind of its cells that are not missing.
    CellKind kind = CellKind::Missing;
    /// NaN where there is no value.
    std::vector<double> values;
    /// Cell::other, for complex values and dates; else empty.
    std::vector<double> others;
    Index valueCount = 0;
    /// Cells that are neither missing nor of the column's kind, and the first of them.
    Index strayCount = 0;
    Index strayLine = 0;
    std::string stray;
};

/// What an instrument wrote about its samples.
struct TableMetadata {
    std::optional<double> step;
    double start = 0;
    std::string timeUnit;
};

struct TableHeader {
    /// Positions in the sample of records.
    std::size_t firstRow = 0;
    std::optional<std::size_t> namesRow;
    /// The columns that hold a value in a typical row.
    std::vector<std::size_t> dataColumns;
    /// With names and units, and no values yet.
    std::vector<TableColumn> columns;
    TableMetadata metadata;
    std::vector<std::string> warnings;
};

/// Finds where the numbers start. Throws if there are none.
TableHeader locateData(const InputFile& file, const std::vector<Record>& sample, const TableDialect& dialect);
/// Takes names and units from the rows above them.
void nameColumns(TableHeader& header, const std::vector<Record>& sample, const TableDialect& dialect);
/// Takes the step, and names and units that are still lacking, from an instrument's settings.
void readInstrumentSettings(TableHeader& header, const std::vector<Record>& sample, DecimalMark decimal);
/// True for "Sample Rate", "Vertical Units" and the like.
bool isSettingName(std::string_view cell);
/// True for "Time (s)", "timestamp", "Datum" and the like.
bool isTimeName(std::string_view name);
/// JD, MJD, BJD and the like, which count days.
bool isJulianDayName(std::string_view name);

struct Table {
    std::vector<TableColumn> columns;
    /// The line of each row.
    std::vector<Index> lines;
    TableMetadata metadata;
    bool hasNames = false;
    std::vector<std::string> warnings;

    Index rows() const { return std::ssize(lines); }
    /// Its name, or "Column 2".
    std::string label(std::size_t column) const;
};

/// Reads every row from where `reader` stands.
Table readTableBody(const OpenRequest& request, RecordReader& reader, TableHeader header, const TableDialect& dialect);

struct TableTime {
    /// The columns that it used up: the time first, then any that count rows or repeat it.
    std::vector<std::size_t> columns;
    Axis axis;
    std::optional<double> startDate;
    /// The rows, in order of time; empty if they are so already.
    std::vector<Index> order;
    /// In that order. Empty unless `gaps` has something to report.
    std::vector<double> times;
    GapReport gaps;
    std::vector<SourceFact> facts;
    std::vector<std::string> warnings;
};

/// The column that says when or where each row was taken.
std::optional<std::size_t> findTimeColumn(const Table& table, const TableSettings& settings);
/// Calibrates the rows from that column, or from the metadata.
TableTime readTableTime(const OpenRequest& request, const Table& table, std::optional<std::size_t> column);

/// True for "index", "Sequence", "n" or no name, over numbers that rise by 1.
bool countsRows(const TableColumn& column);

} // namespace fftx
