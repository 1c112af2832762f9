#include "core/Text.h"
#include "io/Units.h"
#include "io/table/Table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Lines with one kind of flaw, of which the first is shown.
struct FlawedLines {
    Index count = 0;
    std::string first;

    void add(const Record& record) {
        if (count++ == 0)
            first = fmt::format("Line {}, {},", record.line, quotedExcerpt(record.text));
    }
    void report(std::vector<std::string>& warnings, std::string_view problem) const {
        if (count > 0)
            warnings.push_back(fmt::format("{} {}{}.", first, problem,
                                           count > 1 ? fmt::format(" (and {} more like it)", count - 1) : ""));
    }
};

/// How many cells of each kind a column has, and the first of each.
struct CellTally {
    struct Entry {
        Index count = 0;
        Index line = 0;
        std::string_view text;
    };
    Entry text;
    Entry numbers;
    Entry times;
    bool hasComplex = false;
    bool hasDates = false;
};

/// The first unit in a cell becomes that of a column with none. A cell that cannot be converted to it is text.
Cell inUnitOf(TableColumn& column, Cell cell) {
    if (cell.unit.empty())
        return cell;
    const std::string unit = unitSymbol(cell.unit);
    if (column.unit.empty())
        column.unit = unit;
    const std::optional<double> factor = unit == column.unit ? 1 : unitFactor(unit, column.unit);
    return factor ? Cell{CellKind::Number, cell.value * *factor} : Cell{CellKind::Text};
}

/// Keysight writes a time for the whole screen, but no values before and after what it captured.
void dropRowsOutsideCapture(Table& table) {
    const auto isEmpty = [&](Index row) {
        return std::all_of(table.columns.begin() + 1, table.columns.end(), [&](const TableColumn& column) {
            return column.values.empty() || std::isnan(column.values[row]);
        });
    };
    Index begin = 0;
    Index end = table.rows();
    while (begin < end && isEmpty(begin))
        ++begin;
    while (begin < end && isEmpty(end - 1))
        --end;
    const auto keepCapture = [&](auto& cells) {
        if (begin < end && !cells.empty())
            cells = {cells.begin() + begin, cells.begin() + end};
    };
    for (TableColumn& column : table.columns) {
        keepCapture(column.values);
        keepCapture(column.others);
    }
    keepCapture(table.lines);
}

class TableBuilder {
public:
    TableBuilder(const InputFile& file, TableHeader header, const TableDialect& dialect)
        : m_file(file), m_dialect(dialect), m_dataColumns(std::move(header.dataColumns)),
          m_tallies(header.columns.size()), m_table{std::move(header.columns),
                                                    {},
                                                    header.metadata,
                                                    header.namesRow.has_value(),
                                                    std::move(header.warnings)} {}

    /// A row that starts with a word is data only if more data follows; otherwise it is a footer, such as a total.
    void add(const Record& record) {
        const std::string_view key = record.cell(m_dataColumns.front());
        if (!hasDigit(key) && !meansMissing(key)) {
            m_doubtful.push_back(record);
            return;
        }
        for (const Record& earlier : m_doubtful)
            append(earlier);
        m_doubtful.clear();
        append(record);
    }

    Table finish() {
        for (const Record& footer : m_doubtful)
            m_skipped.add(footer);
        for (std::size_t column = 0; column < m_tallies.size(); ++column)
            settleKind(m_table.columns[column], m_tallies[column]);
        if (lowercase(m_table.columns.front().name) == "x-axis")
            dropRowsOutsideCapture(m_table);
        m_skipped.report(m_table.warnings, "is not data and was passed over");
        m_short.report(m_table.warnings, "has too few cells; the file may be cut off");
        m_long.report(m_table.warnings, "has more cells than the table has columns");
        return std::move(m_table);
    }

private:
    void append(const Record& record) {
        m_cells.clear();
        for (const std::string_view text : record.cells)
            m_cells.push_back(parseCell(text, m_dialect.decimal));
        const auto isValue = [](const Cell& cell) { return cell.isValue(); };
        const auto isText = [](const Cell& cell) { return cell.kind == CellKind::Text; };
        const std::size_t width = m_table.columns.size();
        if (width > 1 && std::none_of(m_cells.begin(), m_cells.end(), isValue) &&
            std::any_of(m_cells.begin(), m_cells.end(), isText))
            return m_skipped.add(record);

        if (m_cells.size() > width) {
            if (std::any_of(m_cells.begin() + Index(width), m_cells.end(), isValue))
                throw m_file.error(fmt::format("has {} cells on line {}, {}, but {} on most lines", m_cells.size(),
                                               record.line, quotedExcerpt(record.text), width),
                                   "Mend that line. If numbers have commas inside, set the decimal mark or the "
                                   "separator (--decimal, --separator).");
            m_long.add(record);
        } else if (record.cellCount <= m_dataColumns.back()) {
            m_short.add(record);
        }
        // A cell takes at least one byte, so only a very ragged table can outgrow its file.
        if ((m_table.rows() + 1) * Index(width) > 4 * m_file.size() + 4096)
            throw m_file.error(fmt::format("has {} columns, but most rows have far fewer cells", width),
                               "Set the separator or the lines to skip (--separator, --skip-lines).");
        m_cells.resize(width);
        for (std::size_t column = 0; column < width; ++column)
            store(column, record);
        m_table.lines.push_back(record.line);
    }

    void store(std::size_t index, const Record& record) {
        TableColumn& column = m_table.columns[index];
        if (column.isSettings)
            return;
        const Cell cell = inUnitOf(column, m_cells[index]);
        CellTally& tally = m_tallies[index];
        tally.hasComplex |= cell.kind == CellKind::Complex;
        tally.hasDates |= cell.kind == CellKind::Date;
        const bool isTime = cell.kind >= CellKind::Date;
        CellTally::Entry& entry = isTime ? tally.times : cell.isValue() ? tally.numbers : tally.text;
        if (cell.kind != CellKind::Missing && entry.count++ == 0)
            entry = {1, record.line, record.cell(index)};
        // Whichever of numbers and times comes first sets the column's kind, and the other counts as text.
        const CellTally::Entry& rival = isTime ? tally.numbers : tally.times;
        const bool fits = cell.isValue() && (rival.count == 0 || rival.line > entry.line);
        if (fits && (tally.hasComplex || tally.hasDates)) {
            column.others.resize(column.values.size(), tally.hasDates ? noValue : 0);
            column.others.push_back(cell.other);
        }
        column.values.push_back(fits ? cell.value : noValue);
    }

    static void settleKind(TableColumn& column, const CellTally& tally) {
        const bool isTime =
            tally.times.count > 0 && (tally.numbers.count == 0 || tally.times.line < tally.numbers.line);
        const CellTally::Entry& rival = isTime ? tally.numbers : tally.times;
        const CellTally::Entry& stray = tally.text.count > 0 ? tally.text : rival;
        column.valueCount = (isTime ? tally.times : tally.numbers).count;
        column.strayCount = tally.text.count + rival.count;
        column.strayLine = stray.line;
        column.stray = stray.text.substr(0, 100);
        if (column.strayCount > column.valueCount)
            column.kind = CellKind::Text;
        else if (isTime)
            column.kind = tally.hasDates ? CellKind::Date : CellKind::Clock;
        else if (column.valueCount > 0)
            column.kind = tally.hasComplex ? CellKind::Complex : CellKind::Number;
        const bool hasOthers = column.kind == CellKind::Date || column.kind == CellKind::Complex;
        column.others.resize(hasOthers ? column.values.size() : 0, isTime ? noValue : 0);
    }

    const InputFile& m_file;
    const TableDialect& m_dialect;
    std::vector<std::size_t> m_dataColumns;
    std::vector<CellTally> m_tallies;
    Table m_table;
    std::vector<Cell> m_cells;
    std::vector<Record> m_doubtful;
    FlawedLines m_skipped;
    FlawedLines m_short;
    FlawedLines m_long;
};

} // namespace

std::string Table::label(std::size_t column) const {
    return columns[column].name.empty() ? fmt::format("Column {}", column) : columns[column].name;
}

Table readTableBody(const OpenRequest& request, RecordReader& reader, TableHeader header, const TableDialect& dialect) {
    TableBuilder builder(request.file, std::move(header), dialect);
    Index count = 0;
    for (Record record; reader.next(record);) {
        if (++count % 16384 == 0)
            request.progress.report("Reading " + request.file.name(), reader.shareRead());
        if (!record.isComment)
            builder.add(record);
    }
    return builder.finish();
}

} // namespace fftx
