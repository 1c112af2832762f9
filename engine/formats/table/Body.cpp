#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fftx {
namespace {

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
    bool hasManyWords = false;
    /// Cell::prefix for each row up to the last that has one.
    std::string prefixes;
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

/// The letter that follows every number but zero, if there is one: it may be a unit, as in "1.5m" or "300K".
char commonSuffix(const TableColumn& column, const std::string& prefixes) {
    for (std::size_t row = 0; !prefixes.empty() && row < column.values.size(); ++row) {
        if (std::abs(column.values[row]) > 0 && (row >= prefixes.size() || prefixes[row] != prefixes.back()))
            return 0;
    }
    return !prefixes.empty() && std::string_view("mKGf").find(prefixes.back()) != std::string_view::npos
               ? prefixes.back()
               : '\0';
}

/// Such a letter is a prefix too if the table has others.
void applyPrefixes(Table& table, const std::vector<CellTally>& tallies) {
    bool hasPrefixes = false;
    for (std::size_t i = 0; i < tallies.size(); ++i)
        hasPrefixes |= !tallies[i].prefixes.empty() && commonSuffix(table.columns[i], tallies[i].prefixes) == 0;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        TableColumn& column = table.columns[i];
        const std::string& prefixes = tallies[i].prefixes;
        if (prefixes.empty())
            continue;
        const std::string letter(1, prefixes.back());
        // C marks its floats with f.
        if (!hasPrefixes && (column.unit.empty() || column.unit == letter || letter == "f")) {
            column.unit = letter == "f" ? column.unit : letter;
            continue;
        }
        const double milli = unitFactor("m", column.unit).value_or(1e-3);
        for (std::size_t row = 0; row < prefixes.size(); ++row) {
            const double value = column.values[row] * (prefixes[row] == 'm' ? milli
                                                       : prefixes[row] != 0 ? prefixFactor(prefixes[row])
                                                                            : 1);
            column.values[row] = std::isfinite(value) ? value : noValue;
        }
    }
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
    if (begin < end)
        table.keepRows(begin, end);
}

/// A heading's names, also where spaces part them and tabs the numbers.
std::vector<std::string_view> namesInHeading(Record row) {
    if (row.cells.size() == 1)
        RecordReader(row.cells.front(), Separator::Space).next(row);
    return row.cells;
}

class TableBuilder {
public:
    TableBuilder(const InputFile& file, Index textSize, TableHeader header, const TableDialect& dialect)
        : m_file(file), m_textSize(textSize), m_dialect(dialect), m_dataColumns(std::move(header.dataColumns)),
          m_isIndented(header.isIndented), m_tallies(header.columns.size()), m_table{std::move(header.columns),
                                                                                     {},
                                                                                     header.metadata,
                                                                                     header.namesRow.has_value(),
                                                                                     std::move(header.warnings)} {}

    void setHeading(const Record& record) { m_names = namesInHeading(record); }
    /// Another table has begun.
    bool isComplete() const { return m_isComplete; }
    void setCaption(const Record& record) { m_caption = record.text; }

    /// Rows that start with a word are data only if more data follows, and none of them is all words. Otherwise they
    /// are a footer, such as a total, or the header of another stretch.
    void add(const Record& record) {
        if (startsWithWord(record)) {
            m_doubtful.push_back(record);
            return;
        }
        const auto other = std::ranges::find_if(m_doubtful, [&](const Record& row) { return headsOtherColumns(row); });
        if (other != m_doubtful.end()) {
            m_table.warnings.push_back(
                fmt::format("A table with other columns starts on line {} and was left out; to read it, pass "
                            "over the lines before it (--skip-lines {}).",
                            other->line, other->line - 1));
            m_doubtful.clear();
            m_isComplete = true;
            return;
        }
        const bool isHeader = std::ranges::any_of(m_doubtful, [&](const Record& row) { return isAllWords(row); });
        for (const Record& earlier : m_doubtful)
            isHeader ? passOver(earlier) : append(earlier);
        m_doubtful.clear();
        append(record);
    }

    Table finish() {
        for (const Record& footer : m_doubtful)
            m_footers.add(footer);
        for (std::size_t column = 0; column < m_tallies.size(); ++column)
            settleKind(m_table.columns[column], m_tallies[column]);
        applyPrefixes(m_table, m_tallies);
        if (lowercase(m_table.columns.front().name) == "x-axis")
            dropRowsOutsideCapture(m_table);
        m_table.passedOver = m_skipped.message("is not data and was passed over");
        for (const std::string& warning : {m_footers.message("is not data and was passed over"),
                                           m_short.message("has too few cells; the file may be cut off"),
                                           m_long.message("has more cells than the table has columns")}) {
            if (!warning.empty())
                m_table.warnings.push_back(warning);
        }
        return std::move(m_table);
    }

private:
    bool startsWithWord(const Record& record) const {
        for (std::size_t column = 0; m_isIndented && column < m_dataColumns.front(); ++column) {
            if (!record.cell(column).empty())
                return true;
        }
        const std::string_view key = record.cell(m_dataColumns.front());
        return !hasDigit(key.substr(key.starts_with('-') ? 1 : 0, 1)) &&
               parseCell(key, m_dialect.decimal).kind == CellKind::Text;
    }

    bool headsOtherColumns(const Record& record) {
        const std::vector<std::string_view> names = namesInHeading(record);
        const std::size_t shared = record.cells.size() == 1 ? 2 : 1;
        return m_table.rows() > 0 && names.size() > shared && m_names.size() > shared && names != m_names &&
               std::equal(names.begin(), names.begin() + Index(shared), m_names.begin()) && isAllWords(record);
    }

    /// In a lone column, a word stands for a value.
    bool isAllWords(const Record& record) {
        m_cells.clear();
        for (const std::string_view text : record.cells)
            m_cells.push_back(parseCell(text, m_dialect.decimal));
        return m_table.columns.size() > 1 && std::ranges::none_of(m_cells, &Cell::isValue) &&
               std::ranges::any_of(m_cells, [](const Cell& cell) { return cell.kind == CellKind::Text; });
    }

    void passOver(const Record& record) {
        m_skipped.add(record);
        setCaption(record);
    }

    void append(const Record& record) {
        if (isAllWords(record))
            return passOver(record);
        const std::size_t width = m_table.columns.size();
        if (m_cells.size() > width) {
            // Notes and results stand apart from the table, or start with a label.
            if (m_cells[width].isValue())
                throw m_file.error(fmt::format("has {} cells on line {}, {}, but {} on most lines", m_cells.size(),
                                               record.line, quotedExcerpt(record.text), width),
                                   "Mend that line. If numbers have commas inside, set the decimal mark or the "
                                   "separator (--decimal, --separator).");
            m_long.add(record);
        } else if (record.cellCount <= m_dataColumns.back()) {
            m_short.add(record);
        }
        // A cell takes at least one byte, so only a very ragged table can outgrow its file.
        if ((m_table.rows() + 1) * Index(width) > 4 * m_textSize + 4096)
            throw m_file.error(fmt::format("has {} columns, but most rows have far fewer cells", width),
                               "Set the separator or the lines to skip (--separator, --skip-lines).");
        m_cells.resize(width);
        for (std::size_t column = 0; column < width; ++column)
            store(column, record);
        m_table.lines.push_back(record.line);
        if (!m_table.hasNames && m_table.rows() <= 1000)
            m_table.leadingCells.emplace_back(record.cell(0));
        if (!m_caption.empty())
            m_table.captions[record.line] = std::exchange(m_caption, {}).substr(0, 200);
    }

    static void noteWord(TableColumn& column, CellTally& tally, std::string_view word) {
        const auto position = std::size_t(std::ranges::find(column.words, word) - column.words.begin());
        tally.hasManyWords = position == 255 || word.size() > 200;
        if (position == column.words.size())
            column.words.emplace_back(word);
        column.wordOfRow.resize(column.values.size());
        column.wordOfRow.push_back(std::uint8_t(position + 1));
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
        if (cell.kind == CellKind::Text && !tally.hasManyWords)
            noteWord(column, tally, record.cell(index));
        // Whichever of numbers and times comes first sets the column's kind, and the other counts as text.
        const CellTally::Entry& rival = isTime ? tally.numbers : tally.times;
        const bool fits = cell.isValue() && (rival.count == 0 || rival.line > entry.line);
        if (fits && (tally.hasComplex || tally.hasDates)) {
            column.others.resize(column.values.size(), tally.hasDates ? noValue : 0);
            column.others.push_back(cell.other);
        }
        if (fits && cell.rest != 0) {
            column.rests.resize(column.values.size());
            column.rests.push_back(cell.rest);
        }
        if (fits && cell.prefix != 0) {
            tally.prefixes.resize(column.values.size());
            tally.prefixes.push_back(cell.prefix);
        }
        const double value = cell.value * column.scale;
        column.values.push_back(fits && std::isfinite(value) ? value : noValue);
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
        column.firstValue = (isTime ? tally.times : tally.numbers).text;
        if (column.kind != CellKind::Text || tally.hasManyWords)
            column.words.clear();
        column.wordOfRow.resize(column.words.empty() ? 0 : column.values.size());
        column.rests.resize(column.rests.empty() ? 0 : column.values.size());
        const bool hasOthers = column.kind == CellKind::Date || column.kind == CellKind::Complex;
        column.others.resize(hasOthers ? column.values.size() : 0, isTime ? noValue : 0);
    }

    const InputFile& m_file;
    Index m_textSize;
    const TableDialect& m_dialect;
    std::vector<std::size_t> m_dataColumns;
    bool m_isIndented;
    std::vector<CellTally> m_tallies;
    Table m_table;
    std::vector<Cell> m_cells;
    std::vector<Record> m_doubtful;
    std::string_view m_caption;
    std::vector<std::string_view> m_names;
    bool m_isComplete = false;
    FlawedLines m_skipped;
    FlawedLines m_footers;
    FlawedLines m_short;
    FlawedLines m_long;
};

} // namespace

std::string Table::label(std::size_t column) const {
    return columns[column].name.empty() || metadata.numbersColumns ? fmt::format("Column {}", column)
                                                                   : columns[column].name;
}

void Table::keepRows(Index begin, Index end) {
    const auto keep = [&](auto& cells) {
        if (!cells.empty())
            cells = {cells.begin() + begin, cells.begin() + end};
    };
    const auto known = [](const std::vector<double>& values) {
        return std::ranges::count_if(values, [](double value) { return !std::isnan(value); });
    };
    for (TableColumn& column : columns) {
        column.valueCount -= known(column.values);
        keep(column.values);
        column.valueCount += known(column.values);
        keep(column.others);
        keep(column.rests);
        keep(column.wordOfRow);
    }
    keep(lines);
}

Table readTableBody(const OpenRequest& request, std::string_view text, const std::vector<Record>& sample,
                    TableHeader header, const TableDialect& dialect) {
    const std::size_t firstRow = header.firstRow;
    const bool hasCaption = firstRow > 0 && header.namesRow != firstRow - 1;
    const std::optional<std::size_t> namesRow = header.namesRow;
    TableBuilder builder(request.file, std::ssize(text), std::move(header), dialect);
    if (namesRow)
        builder.setHeading(sample[*namesRow]);
    if (hasCaption)
        builder.setCaption(sample[firstRow - 1]);
    RecordReader reader(text, dialect.separator);
    reader.rewindTo(sample[firstRow]);
    Index count = 0;
    for (Record record; !builder.isComplete() && reader.next(record);) {
        if (++count % 16384 == 0)
            request.progress.report("Reading " + request.file.name(), reader.shareRead());
        if (record.isComment)
            builder.setCaption(record);
        else
            builder.add(record);
    }
    return builder.finish();
}

} // namespace fftx
