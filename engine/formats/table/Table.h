#pragma once

#include "formats/FileFormat.h"
#include "formats/table/CellText.h"
#include "formats/table/Records.h"

#include <map>
#include <span>

// The steps from text to columns of numbers, in the order that they run.
namespace fftx {

struct TableDialect {
    /// Auto for a single column.
    Separator separator = Separator::Auto;
    DecimalMark decimal = DecimalMark::Point;
    /// The text was made from the cells of a sheet.
    bool isSheet = false;
    /// Where a heading was put in that the file lacks, and that line numbers must not count; else 0.
    Index addedLine = 0;
};

/// Both throw AmbiguousFile where the numbers could be read in two ways.
TableDialect detectDialect(const OpenRequest& request, std::string_view text);
DecimalMark detectDecimalMark(const OpenRequest& request, std::string_view text, Separator separator);

/// For a few long rows that are each a signal, or its times: the text with those as its columns, and tabs between them.
std::optional<std::string> turnRowsToColumns(std::string_view text, const TableDialect& dialect, Index skipLines);

struct TableColumn {
    /// Empty if the file gives none.
    std::string name;
    std::string unit;
    /// It holds an oscilloscope's settings, beside the samples.
    bool isSettings = false;
    /// What one count of its cells stands for.
    double scale = 1;

    /// The commonest kind of its cells that are not missing.
    CellKind kind = CellKind::Missing;
    /// NaN where there is no value.
    std::vector<double> values;
    /// Cell::other, for complex values and dates; else empty.
    std::vector<double> others;
    /// Cell::rest, if any cell has one; else empty.
    std::vector<float> rests;
    Index valueCount = 0;
    /// Cells that are neither missing nor of the column's kind, and the first of them.
    Index strayCount = 0;
    Index strayLine = 0;
    std::string stray;
    /// The first value, as it is written.
    std::string firstValue;
    /// The texts in a column that has only a few, and for each row 0 or the position of its text from 1.
    std::vector<std::string> words;
    std::vector<std::uint8_t> wordOfRow;
    /// pandas's numbers of the rows, which slicing and sorting leave as they were.
    bool isIndex = false;
};

/// What an instrument wrote about its samples.
struct TableMetadata {
    std::optional<double> step;
    double start = 0;
    std::string timeUnit;
    std::optional<double> length;
    /// Empty if the step is a bare number, which is then in `timeUnit`.
    std::string stepUnit;
    /// A line that states the step in a way that cannot be read.
    std::string unreadStep;
    double centreFrequency = 0;
    /// The number that stands for a missing value.
    std::optional<double> missingMark;
    /// Spreadsheets keep durations in days.
    bool isSheet = false;
    /// The heading is pandas's "0,1,2", which names nothing.
    bool numbersColumns = false;
};

struct TableHeader {
    /// Positions in the sample of records.
    std::size_t firstRow = 0;
    std::optional<std::size_t> namesRow;
    /// The columns that hold a value in a typical row.
    std::vector<std::size_t> dataColumns;
    /// The data leaves the cells before those empty, so a row with text there is a setting.
    bool isIndented = false;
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
/// Takes the step, the start, the length and the centre frequency from rows of settings.
void readStatedNumbers(TableMetadata& metadata, std::span<const Record> rows, DecimalMark decimal);
/// Takes units from sentences and lists in the rows above the data.
void readStatedUnits(TableHeader& header, std::span<const Record> rows);
/// True for "Sample Rate", "Vertical Units" and the like.
bool isSettingName(std::string_view cell);
/// True for "Time (s)", "timestamp", "Datum" and the like.
bool isTimeName(std::string_view name);
/// Also true for "host_time" and the like, which may as well name a measured duration.
bool mentionsTime(std::string_view name);
/// JD, MJD, BJD and the like, which count days.
bool isJulianDayName(std::string_view name);
/// "seq", "PacketCounter", "Time Step" and the like.
bool isCounterName(std::string_view name);
/// The unit among the words of "timeMs" or "stamp.nanosec". Empty unless there is just one.
std::string timeUnitInName(std::string_view name);
/// The seconds in "10^-3 s" or "ms", and in "mS", which is for the caller to tell from siemens.
std::optional<double> secondsInUnit(std::string_view unit);
/// The symbol for what a file gives as a unit. Empty for "None", "-" and the like.
std::string unitOfLabel(std::string_view text);

struct Table {
    std::vector<TableColumn> columns;
    /// The line of each row.
    std::vector<Index> lines;
    TableMetadata metadata;
    bool hasNames = false;
    std::vector<std::string> warnings;
    /// The text just above a row, by that row's line: "Step Information: R=1K".
    std::map<Index, std::string> captions;
    /// The warning about lines among the data that are not data.
    std::string passedOver;
    /// With no names: the first cell of the first thousand rows, as it is written.
    std::vector<std::string> leadingCells;

    Index rows() const { return std::ssize(lines); }
    bool isUnnamed() const { return !hasNames || metadata.numbersColumns; }
    /// Its name, or "Column 2".
    std::string label(std::size_t column) const;
    void keepRows(Index begin, Index end);
};

/// Reads every row from the first of the header's sample that is data.
Table readTableBody(const OpenRequest& request, std::string_view text, const std::vector<Record>& sample,
                    TableHeader header, const TableDialect& dialect);

/// A column such as "time_unit" gives the unit of the column that it names.
void readUnitColumns(Table& table);
/// Makes the header's mark missing, and -9999 and the like where the other values lie far from it.
void forgetMissingMarks(Table& table, const std::vector<std::size_t>& columns);

/// Takes off a first row that counts the rows or numbers the columns, and totals at the end. Throws AmbiguousFile
/// if a first row 0 can be either.
void dropRowsThatAreNoSamples(const OpenRequest& request, Table& table);

/// The axis that a table's rows lie on.
struct TableTime {
    Axis axis;
    std::optional<double> startDate;
    /// Empty unless `gaps` has something to report.
    std::vector<double> times;
    GapReport gaps;
    std::vector<SourceFact> facts;
    std::vector<std::string> warnings;
    bool assumesSeconds = false;
};

/// The note for times that have no unit.
std::string secondsAssumption(const InputFile& file);

/// For a table whose rows are one run, with times in `column` that never fall. The other columns are its signals.
TableTime readTableTime(const OpenRequest& request, const Table& table, std::size_t column);

/// Throws if the file is beyond tableByteLimit().
std::string readTableText(const OpenRequest& request);
/// The steps from locateData() to readTableBody().
Table parseTable(const OpenRequest& request, std::string_view text, const TableDialect& dialect, Index skipLines);

/// All the steps, from the text of a file or a sheet to its signals.
OpenedFile openTableText(const OpenRequest& request, std::string text, const TableDialect& dialect);

/// For lines such as "10:20:00 INFO temp=20.7" or "x:1,y:2", whose labels become a heading. Unset for other text.
std::optional<OpenedFile> openLabelledLog(const OpenRequest& request, std::string_view text);

/// The most that a table may have as text: 1 GiB, or an eighth of the memory.
Index tableByteLimit();

} // namespace fftx
