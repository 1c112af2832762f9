#include "core/Text.h"
#include "io/Units.h"
#include "io/table/Table.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fftx {
namespace {

constexpr std::size_t longestColumnName = 200;

QString headingText(std::string_view cell) {
    return QString::fromUtf8(cell.substr(0, longestColumnName)).replace("\"\"", "\"").simplified();
}

/// "Time (s)", "U [mV]", "time_ms", "t/s", "Time in ms" and "CH1V" each give a name and a unit.
std::pair<std::string, std::string> splitNameAndUnit(std::string_view cell) {
    static const QRegularExpression bracketed(R"(^(.*?)\s*[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]$)");
    static const QRegularExpression suffixed(R"(^(.*?)(?:(?:^|\s+)in\s+|\s*[_/,]\s*|\s)([^\s_/,]+)$)");
    static const QRegularExpression scopeChannel(R"(^((?:CH|MATH)\d+)\s*([mu]?[VAW])$)",
                                                 QRegularExpression::CaseInsensitiveOption);
    // SPICE puts a node or a part in the brackets: "V(out)", "Ic(Q1)".
    static const QRegularExpression probe(
        R"(^(?:([Vv])|[Ii][bcdegsx]?)\((?!(?:[pnuµμ\x{FFFD}mk]?(?:V|A)(?:rms|pp)?|(?i:volts?|amps?|counts|cps|rms|ml|mph))\))[\w:,+#-]+\)$)");
    const QString text = headingText(cell);
    if (const auto match = probe.match(text); match.hasMatch())
        return {text.toStdString(), match.capturedLength(1) > 0 ? "V" : "A"};
    for (const QRegularExpression* pattern : {&bracketed, &scopeChannel, &suffixed}) {
        const auto match = pattern->match(text);
        const std::string name = match.captured(1).toStdString();
        const std::string unit = match.captured(2).toStdString();
        // A last word is a unit only where it cannot be part of the name, as in "Channel A" or "sensor_m".
        const bool isUnit = pattern != &suffixed || unit == "V" || unit == "mV" ||
                            (isKnownUnit(unit) && (isTimeName(name) || name.empty() || unit.size() > 1));
        // Rigol's "X(CH1)".
        if (unit.starts_with("CH") && hasDigit(unit))
            return {unit, ""};
        if (match.hasMatch() && isUnit)
            return {name, unitOfLabel(unit)};
    }
    const std::string name = text.toStdString();
    return {name, name.size() > 2 && isKnownUnit(name) ? unitSymbol(name) : ""};
}

/// Spaces split "Time (s)" in two, and R writes no heading above its row names.
Record rejoinedHeading(Record record, std::size_t width) {
    std::vector<std::string_view> cells;
    for (const std::string_view cell : record.cells) {
        if (!cells.empty() && record.cells.size() > width && (cell.starts_with('(') || cell.starts_with('[')))
            cells.back() = {cells.back().data(), cell.data() + cell.size()};
        else
            cells.push_back(cell);
    }
    if (cells.size() + 1 == width && record.text.starts_with('"'))
        cells.insert(cells.begin(), record.text.substr(0, 0));
    record.cells = std::move(cells);
    return record;
}

class HeadingJudge {
public:
    HeadingJudge(const TableHeader& header, const TableDialect& dialect)
        : m_columns(header.dataColumns), m_isIndented(header.isIndented), m_dialect(dialect) {}

    /// It has a cell over each column of data, but for an index, and is not a setting.
    bool isHeading(const Record& row) const {
        if (row.cells.size() <= m_columns.back() && (m_columns.size() < 3 || row.cellCount <= m_columns.back()))
            return false;
        const std::string_view first = row.cell(m_columns.front());
        const auto isAtLeast = [&](CellKind kind) {
            return count(row, [&](std::string_view cell) { return parseCell(cell, m_dialect.decimal).kind >= kind; }) ==
                   m_columns.size();
        };
        // Names differ, and settings often do not: "Offset,0,0".
        const std::string_view last = row.cell(m_columns.back());
        if (parseTableNumber(last, m_dialect.decimal) &&
            count(row, [&](std::string_view cell) { return cell == last; }) > 1)
            return false;
        if (isAtLeast(m_isIndented && !row.cell(0).empty() ? CellKind::Number : CellKind::Date))
            return false;
        return 2 * count(row, [](std::string_view cell) { return !cell.empty(); }) >= m_columns.size() &&
               !isSettingName(first) && !first.ends_with(':') && first.find(":,") == std::string_view::npos &&
               !first.starts_with("sep=") && !first.starts_with("``");
    }

    bool holdsUnits(const Record& row, const Record& above) const {
        if (count(row, [&](std::string_view cell) { return parseCell(cell, m_dialect.decimal).isValue(); }) > 0)
            return false;
        const auto isUnit = [](std::string_view cell) {
            return isKnownUnit(cell) || cell == "-" || cell.starts_with('(') || cell.starts_with('[') ||
                   lowercase(cell) == "sequence";
        };
        return !namesTime(row) && (namesTime(above) || 2 * count(row, isUnit) >= m_columns.size());
    }

    bool namesTime(const Record& row) const {
        return count(row, [](std::string_view cell) { return isTimeName(cell) && !isKnownUnit(cell); }) > 0;
    }

private:
    template <class Test>
    std::size_t count(const Record& row, Test test) const {
        return std::count_if(m_columns.begin(), m_columns.end(),
                             [&](std::size_t column) { return test(row.cell(column)); });
    }

    const std::vector<std::size_t>& m_columns;
    bool m_isIndented;
    const TableDialect& m_dialect;
};

void applyUnitsRow(TableHeader& header, const Record& row) {
    constexpr auto notUnits = nameList("sequence", "value", "unit", "units", "time", "date", "ts", "rn");
    for (std::size_t i = 0; i < header.columns.size(); ++i) {
        const std::string unit = unitOfLabel(headingText(row.cell(i)).toStdString());
        if (lowercase(unit) == "sequence")
            header.columns[i].name = "Sequence";
        if (!unit.empty() && std::count(notUnits.begin(), notUnits.end(), lowercase(unit)) == 0)
            header.columns[i].unit = unit;
    }
}

/// In "Temp (inside)" beside "Temp (outside)", the brackets tell the columns apart.
void keepBracketsThatName(std::vector<TableColumn>& columns) {
    const auto isWord = [](const std::string& unit) {
        return unit.size() > 3 && !isKnownUnit(unit) &&
               std::ranges::all_of(unit, [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); });
    };
    std::map<std::string, int> uses;
    for (const TableColumn& column : columns) {
        if (isWord(column.unit))
            ++uses[column.name];
    }
    for (TableColumn& column : columns) {
        if (isWord(column.unit) && uses[column.name] > 1)
            column.name += " (" + std::exchange(column.unit, "") + ")";
    }
}

} // namespace

std::string unitOfLabel(std::string_view text) {
    constexpr auto nothing = nameList("-", "--", "?", "none", "null", "n/a", "nan", "unitless", "no unit", "unknown");
    std::string unit = unitSymbol(text);
    if (const std::string lower = lowercase(unit);
        lower.starts_with("unit:") || lower.starts_with("units:") || lower.starts_with("unit="))
        unit = unitSymbol(unit.substr(unit.find_first_of(":=") + 1));
    else if (lower.starts_with("in ") && isKnownUnit(unit.substr(3)))
        unit = unitSymbol(unit.substr(3));
    return std::ranges::count(nothing, lowercase(unit)) > 0 ? "" : unit;
}

bool mentionsTime(std::string_view name) {
    static const QRegularExpression pattern(R"(time|stamp|zeit|^ts$|^[mµu]s$|^ticks?$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return pattern.match(headingText(name)).hasMatch() || isTimeName(name);
}

bool isJulianDayName(std::string_view name) {
    static const QRegularExpression pattern(
        R"((?<![\p{L}\d])(?:(?:b[kt]?|[hrt])?m?jd|julian\W?_?da(?:y|te))(?![\p{L}\d]))",
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(headingText(name)).hasMatch();
}

bool isTimeName(std::string_view name) {
    static const QRegularExpression pattern(
        R"(^(?:t|x-axis|x_value|(?:(?:elapsed|relative|rel|unix|epoch|utc|local|sample|system|run|test|experiment)\W?_?)?)"
        R"((?:time(?:stamp)?s?|date(?:time)?|elapsed|epoch|years?|seconds?|millis|micros|(?:uhr)?zeit(?:stempel)?|datum|jahr|temps|)"
        R"(tiempo|tempo|tijd|fecha|czas|время|时间|時間))(?![\p{L}\d]))",
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(headingText(name)).hasMatch() || isJulianDayName(name);
}

void nameColumns(TableHeader& header, const std::vector<Record>& sample, const TableDialect& dialect) {
    const HeadingJudge judge(header, dialect);
    const auto rowAt = [&](std::size_t row) {
        // ngspice has spaces between its names, and tabs between its numbers.
        if (Record spaced; dialect.separator == Separator::Tab && sample[row].cellCount == 1 &&
                           RecordReader(sample[row].text, Separator::Space).next(spaced) &&
                           spaced.cells.size() == header.dataColumns.size() && judge.namesTime(spaced))
            return spaced;
        return dialect.separator == Separator::Space ? rejoinedHeading(sample[row], header.columns.size())
                                                     : sample[row];
    };
    // With spaces for separators, a sentence has cells over every column too.
    const auto isHeading = [&](std::size_t row) {
        const Record record = rowAt(row);
        return judge.isHeading(record) && (dialect.separator != Separator::Space ||
                                           record.cells.size() == header.columns.size() || isTimeName(record.cell(0)));
    };
    std::size_t row = header.firstRow;
    while (row > 0 && !isHeading(row - 1)) {
        if (header.firstRow - --row == 3)
            return;
    }
    if (row-- == 0)
        return;

    // Campbell's loggers have a third row, which says how each value was taken.
    if (row >= 2 && isHeading(row - 2) && isHeading(row - 1) && judge.namesTime(rowAt(row - 2)) &&
        judge.holdsUnits(rowAt(row - 1), rowAt(row - 2)) && !judge.namesTime(rowAt(row)))
        --row;
    const bool hasUnitsRow = row > 0 && isHeading(row - 1) && judge.holdsUnits(rowAt(row), rowAt(row - 1));
    header.namesRow = hasUnitsRow ? row - 1 : row;
    Record names = rowAt(*header.namesRow);
    if (dialect.separator != Separator::Space)
        header.columns.resize(std::max(header.columns.size(), names.cells.size()));
    else if (names.cells.size() != header.columns.size())
        names.cells.resize(names.cell(1).starts_with('(') ? 2 : 1);
    for (std::size_t i = 0; i < std::min(header.columns.size(), names.cells.size()); ++i) {
        TableColumn& column = header.columns[i];
        std::tie(column.name, column.unit) = splitNameAndUnit(names.cell(i));
        // Keysight's "1" and "2" would be mistaken for indices.
        if (column.name.size() == 1 && hasDigit(column.name) && lowercase(names.cell(0)) == "x-axis")
            column.name = "CH" + column.name;
    }
    keepBracketsThatName(header.columns);
    static const QRegularExpression flawedValue(R"(^[^:=(\[]*\d[.,]\d+\W*$)");
    if (row > 0 && header.dataColumns.size() == 1 && flawedValue.match(headingText(sample[row].text)).hasMatch())
        header.warnings.push_back(fmt::format("Line {}, {}, is not a plain number, so it was taken as a heading.",
                                              sample[row].line, quotedExcerpt(sample[row].text)));
    if (hasUnitsRow)
        applyUnitsRow(header, rowAt(row));
    if (dialect.separator == Separator::Comma && header.dataColumns.back() >= names.cellCount)
        header.warnings.push_back(fmt::format(
            "Line {} names {} columns, but the rows have more. If their numbers have commas inside, export the table "
            "with semicolons or with decimal points.",
            names.line, names.cellCount));
}

} // namespace fftx
