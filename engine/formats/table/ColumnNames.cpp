#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/table/Table.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fftx {
namespace {

constexpr std::size_t longestColumnName = 200;

QString headingText(std::string_view cell) {
    return QString::fromUtf8(cell.substr(0, longestColumnName))
        .replace("\"\"", "\"")
        .replace(u'（', u'(')
        .replace(u'）', u')')
        .simplified();
}

/// "header.stamp", "loopIteration" and "TimeUS" each have two.
QStringList wordsOfHeading(std::string_view name) {
    static const QRegularExpression boundary(R"([^\p{L}#]+|(?<=\p{Ll})(?=\p{Lu}\p{L}|S$)(?<!\b[mnuµ]|_[mnuµ]))");
    return headingText(name).split(boundary, Qt::SkipEmptyParts);
}

/// Units are made of short symbols and a few words. "Trigger", "left", "0" and "S/N: 2045" are part of a name.
bool mayBeUnit(const std::string& text) {
    static const QRegularExpression word(R"((?<![A-Za-z])(?:[A-Za-z][a-z]{3,}|raw|top|out|avg|max)(?![A-Za-z]))");
    static const QRegularExpression unitWord(
        R"(^(?:[pnumkgdch]|nano|micro|milli|kilo|mega|centi|hecto)?(?:[vag]?(?:rms|peak)|bar[ag]?|torr|psi[adg]|mol|cal|rad|)"
        R"(radian|ohm|deg\w*|grad|gram|newton|pascal|kelvin|celsius|fahrenheit|tesla|gauss|joule|coulomb|farad|henry|)"
        R"(siemens|volt|amp|watt|hertz|lit(?:er|re)|lumen|strain|count|code|bit|byte|step|tick|sample|cycle|rev|beat|)"
        R"(percent|pound|lbf?|feet|foot|mile|knot|gal|sccm|slpm|arb\w*|unit|arcsec|arcmin|photon|electron|ppmv|ppbv|yyyy\w*)s?$)",
        QRegularExpression::CaseInsensitiveOption);
    for (const auto& match : word.globalMatch(QString::fromStdString(text))) {
        if (!isKnownUnit(match.captured().toStdString()) && !unitWord.match(match.captured()).hasMatch())
            return false;
    }
    return text.empty() ||
           (text.find(':') == std::string::npos && text.find_first_not_of("0123456789") != std::string::npos);
}

/// The unit of a SPICE expression such as "V(a)*I(R1)", in which each probe has become V or A.
std::string unitOfProbes(const QString& expression) {
    static const QRegularExpression sum(R"(^-?([VA])(?:[-+]\1)*$)");
    static const QRegularExpression power(R"(^-?(?:V\*A|A\*V)(?:[-+](?:V\*A|A\*V))*$)");
    return power.match(expression).hasMatch() ? "W" : sum.match(expression).captured(1).toStdString();
}

/// "Time (s)", "U [mV]", "time_ms", "t/s", "Time in ms" and "CH1V" each give a name and a unit.
std::pair<std::string, std::string> splitNameAndUnit(std::string_view cell) {
    static const QRegularExpression bracketed(R"(^(.*?)\s*[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]$)");
    static const QRegularExpression suffixed(R"(^(.*?)(?:(?:^|\s+)in\s+|\s*[_/,]\s*|\s)([^\s_/,]+)$)");
    static const QRegularExpression scopeChannel(R"(^((?:CH|MATH)\d+)\s*([mu]?[VAW])$)",
                                                 QRegularExpression::CaseInsensitiveOption);
    // SPICE puts a node or a part in the brackets: "V(out)", "Ic(Q1)".
    static const QRegularExpression probe(
        R"(\b(?:([Vv])|[Ii][bcdegsx]?)\((?!(?:[pnuµμ\x{FFFD}mk]?(?:V|A)(?:rms|pp)?|(?i:volts?|amps?|counts|cps|rms|ml|mph))\))[\w:,+#-]+\))");
    const QString text = headingText(cell);
    QString expression = text;
    for (auto match = probe.match(expression); match.hasMatch(); match = probe.match(expression))
        expression.replace(match.capturedStart(), match.capturedLength(), match.capturedLength(1) > 0 ? "V" : "A");
    // "V(out) [mV]" has a unit of its own.
    if (expression != text && !text.contains(u' ') && !text.endsWith(u']'))
        return {text.toStdString(), unitOfProbes(expression)};
    for (const QRegularExpression* pattern : {&bracketed, &scopeChannel, &suffixed}) {
        const auto match = pattern->match(text);
        const std::string name = match.captured(1).toStdString();
        const std::string unit = match.captured(2).toStdString();
        // A last word is a unit only where it cannot be part of the name, as in "Channel A" or "sensor_m".
        const bool isUnit =
            pattern != &suffixed || unit == "V" || unit == "mV" || unit.starts_with("°") ||
            (isKnownUnit(unit) && !name.ends_with(" of") && (isTimeName(name) || name.empty() || unit.size() > 1));
        // Rigol's "X(CH1)".
        if (unit.starts_with("CH") && hasDigit(unit))
            return {unit, ""};
        if (pattern == &bracketed && !name.empty() && !mayBeUnit(unitOfLabel(unit)) &&
            (name.size() == 1 || !mentionsTime(name)))
            return {text.toStdString(), splitNameAndUnit(name).second};
        if (match.hasMatch() && isUnit)
            return {name, unitOfLabel(unit)};
    }
    const std::string name = text.toStdString();
    return {name, name.size() > 2 && isKnownUnit(name) ? unitSymbol(name) : ""};
}

/// Spaces split "Time (s)" and "Time / s", R writes no heading above its row names, and Fluent puts its in brackets.
Record rejoinedHeading(Record record, std::size_t width) {
    if (const std::string_view text = trimmedCell(record.text); text.starts_with("(\"") && text.ends_with(')')) {
        Record inner;
        RecordReader(text.substr(1, text.size() - 2), Separator::Space).next(inner);
        record.cells = inner.cells;
    }
    std::vector<std::string_view> cells;
    for (const std::string_view cell : record.cells) {
        const bool continues =
            !cells.empty() && (cell.starts_with('(') || cell.starts_with('[') || cell == "/" ||
                               cells.back().ends_with(" /") || cell == "in" || cells.back().ends_with(" in") ||
                               (isTimeName(cells.back()) && cell.size() <= 4 && secondsInUnit(cell)));
        if (continues && record.cells.size() > width)
            cells.back() = {cells.back().data(), cell.data() + cell.size()};
        else
            cells.push_back(cell);
    }
    if (cells.size() + 1 == width && record.text.starts_with('"'))
        cells.insert(cells.begin(), record.text.substr(0, 0));
    record.cells = std::move(cells);
    return record;
}

/// A row that lists the names may have a label before them, and so a cell more than the data.
Record withoutListLabel(Record record, std::size_t width) {
    static const QRegularExpression label(R"(^\W*(?:signals?|headers?|columns?|fields|names|labels)\W*$)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (record.cells.size() == width + 1 && label.match(headingText(record.cell(0))).hasMatch())
        record.cells.erase(record.cells.begin());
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
        if (row.cells.size() == 2 && isTimeName(row.cells[0]) &&
            parseCell(row.cells[1], m_dialect.decimal).kind >= CellKind::Date)
            return false;
        // "Time Step" heads a column as well as it names a setting.
        const auto hasLetter = [](std::string_view cell) { return !cell.empty() && !hasDigit(cell.substr(0, 2)); };
        return 2 * count(row, [](std::string_view cell) { return !cell.empty(); }) >= m_columns.size() &&
               (!isSettingName(first) ||
                (m_columns.size() > 1 && isTimeName(first) && count(row, hasLetter) == m_columns.size())) &&
               !first.ends_with(':') && !first.ends_with('=') && first.find(":,") == std::string_view::npos &&
               !first.starts_with("sep=") && !first.starts_with("``");
    }

    /// "Gain,12". A heading may look so too, but not under other settings.
    bool isNamedNumber(const Record& row) const {
        return row.cells.size() == 2 && parseCell(row.cells[0], m_dialect.decimal).kind == CellKind::Text &&
               parseTableNumber(row.cells[1], m_dialect.decimal) && !isTimeName(row.cells[0]) &&
               row.cells[0].size() > 1;
    }

    bool holdsUnits(const Record& row, const Record& above) const {
        if (count(row, [&](std::string_view cell) { return parseCell(cell, m_dialect.decimal).isValue(); }) > 0)
            return false;
        // "t v" under "Time resolution: 5 ms" are names, although tonnes and volts are units.
        if (row.cell(m_columns.front()) == "t" ||
            std::ranges::any_of(above.cells, [](std::string_view cell) { return cell.ends_with(':'); }))
            return false;
        const auto isUnit = [](std::string_view cell) {
            return isKnownUnit(cell) || cell == "-" || cell.starts_with('(') || cell.starts_with('[') ||
                   cell.starts_with("deg") || cell.starts_with("°") || lowercase(cell) == "sequence";
        };
        const bool hasManyUnits = 2 * count(row, isUnit) >= m_columns.size();
        return namesTime(row) ? namesTime(above) && hasManyUnits : namesTime(above) || hasManyUnits;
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

/// ngspice has spaces between its names and tabs between its numbers, and numpy.savetxt writes any heading.
std::optional<Record> withOwnSeparator(const Record& row, bool isLast, const TableHeader& header,
                                       const TableDialect& dialect) {
    const auto isName = [&](std::string_view cell) {
        return !parseCell(cell, dialect.decimal).isValue() && !cell.ends_with(':');
    };
    const auto hasUnit = [](std::string_view cell) { return !splitNameAndUnit(cell).second.empty(); };
    for (const Separator other : {Separator::Comma, Separator::Semicolon, Separator::Tab, Separator::Space}) {
        const bool isOfSpice = other == Separator::Space && dialect.separator == Separator::Tab;
        Record names;
        if (other == dialect.separator || row.cells.size() >= header.dataColumns.size() || !(isLast || isOfSpice) ||
            !RecordReader(row.text, other).next(names))
            continue;
        names.line = row.line;
        if (other == Separator::Space)
            names = rejoinedHeading(names, header.columns.size());
        // Without a unit, "Time series" is a title.
        if (names.cells.size() == header.dataColumns.size() && HeadingJudge(header, dialect).namesTime(names) &&
            std::ranges::all_of(names.cells, isName) &&
            (other != Separator::Space || isOfSpice || std::ranges::any_of(names.cells, hasUnit)))
            return names;
    }
    return std::nullopt;
}

void applyUnitsRow(TableHeader& header, const Record& row) {
    constexpr auto notUnits = nameList("sequence", "value", "unit", "units", "time", "date", "ts", "rn", "no.");
    for (std::size_t i = 0; i < header.columns.size(); ++i) {
        const std::string unit = unitOfLabel(headingText(row.cell(i)).toStdString());
        if (lowercase(unit) == "sequence")
            header.columns[i].name = "Sequence";
        if (!unit.empty() && std::count(notUnits.begin(), notUnits.end(), lowercase(unit)) == 0)
            header.columns[i].unit = unit;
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

bool isCounterName(std::string_view name) {
    static const QRegularExpression pattern(
        R"((?:^| )(?:counter|cnt|seq|sequence|index|idx|iter|iteration|packet|frame|sample|record|row|scan|)"
        R"(time ?step|#|no|nr|num|number)(?: (?:count|id))?$)",
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(wordsOfHeading(name).join(u' ')).hasMatch();
}

std::string timeUnitInName(std::string_view name) {
    static const QRegularExpression glued("^time(?:stamp)?(?=..)");
    const QStringList words = wordsOfHeading(name);
    std::string found;
    for (qsizetype i = 0; i < words.size(); ++i) {
        const std::string word = words[i].toLower().remove(glued).toStdString();
        const bool isLastOfSeveral = i > 0 && i + 1 == words.size();
        if (!unitFactor(word, "s") || (word.size() == 1 && !(isLastOfSeveral && word != "d")) ||
            (i > 0 && words[i - 1].toLower() == u"of"))
            continue;
        if (!found.empty())
            return "";
        found = unitSymbol(word);
    }
    return found;
}

std::optional<double> secondsInUnit(std::string_view unit) {
    static const QRegularExpression pattern(
        R"(^(?:[x×*] ?)?(?:(?:10\^[({]?|10\*\*|10(?=-)|1?e)([-+]?\d\d?)[)}]?|1/([1-9]\d{0,9})|(\d{1,9}(?:\.\d+)?))? ?\*? ?(\D+?)\.?$)");
    const auto match = pattern.match(
        headingText(unit).replace(u'⁻', u'-').replace(u'−', u'-').normalized(QString::NormalizationForm_KC).toLower());
    const std::optional<double> seconds = unitFactor(match.captured(4).toStdString(), "s");
    const double factor = match.hasCaptured(1)   ? std::pow(10.0, match.captured(1).toInt())
                          : match.hasCaptured(2) ? 1 / match.captured(2).toDouble()
                          : match.hasCaptured(3) ? match.captured(3).toDouble()
                                                 : 1;
    return seconds && factor > 0 ? std::optional(*seconds * factor) : std::nullopt;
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
        R"(tiempo|tempo|tijd|fecha|czas|aika|время|时间|時間|日時|時刻|시간|yyyy\w*|year_?month))(?![\p{L}\d]))",
        QRegularExpression::CaseInsensitiveOption);
    return pattern.match(headingText(name)).hasMatch() || isJulianDayName(name);
}

void nameColumns(TableHeader& header, const std::vector<Record>& sample, const TableDialect& dialect) {
    const HeadingJudge judge(header, dialect);
    const auto rowAt = [&](std::size_t row) {
        if (std::optional<Record> names = withOwnSeparator(sample[row], row + 1 == header.firstRow, header, dialect))
            return std::move(*names);
        const std::size_t width = header.columns.size();
        return withoutListLabel(
            dialect.separator == Separator::Space ? rejoinedHeading(sample[row], width) : sample[row], width);
    };
    // With spaces for separators, a sentence has cells over every column too.
    const auto isHeading = [&](std::size_t row) {
        const Record record = rowAt(row);
        return judge.isHeading(record) && (dialect.separator != Separator::Space ||
                                           record.cells.size() == header.columns.size() || isTimeName(record.cell(0)));
    };
    std::size_t row = header.firstRow;
    if (row > 0 && sample[row - 1].cell(0) == "Waveform Data")
        return;
    while (row > 0 && !isHeading(row - 1)) {
        if (header.firstRow - --row == 3)
            return;
    }
    if (row == 0)
        return;
    --row;
    if (row > 0 && judge.isNamedNumber(sample[row]) && sample[row - 1].cells.size() == 2)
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
    static const QRegularExpression flawedValue(R"(^[^:=(\[]*\d[.,]\d+\W*$)");
    if (row > 0 && header.dataColumns.size() == 1 && flawedValue.match(headingText(sample[row].text)).hasMatch())
        header.warnings.push_back(fmt::format("Line {}, {}, is not a plain number, so it was taken as a heading.",
                                              sample[row].line, quotedExcerpt(sample[row].text)));
    if (hasUnitsRow)
        applyUnitsRow(header, rowAt(row));
    for (TableColumn& column : header.columns) {
        if (const std::string lower = lowercase(column.unit); unitFactor(lower, "s") && mentionsTime(column.name))
            column.unit = unitSymbol(lower);
    }
    if (dialect.separator == Separator::Comma && header.dataColumns.back() >= names.cellCount)
        header.warnings.push_back(fmt::format(
            "Line {} names {} columns, but the rows have more. If their numbers have commas inside, export the table "
            "with semicolons or with decimal points.",
            names.line, names.cellCount));
}

} // namespace fftx
