#include "formats/table/Sheet.h"

#include "formats/table/Dates.h"
#include "formats/table/Table.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr Index sheetRowLimit = Index(1) << 20;
constexpr Index sheetColumnLimit = Index(1) << 14;

/// The runs of a string, without their phonetic hints, as one cell of a line.
std::string readSheetString(XmlPart& part) {
    QString text;
    for (const int depth = part.depth(); part.nextBelow(depth);) {
        if (part.is(u"t") || part.is(u"v"))
            text += part.text();
        else if (part.is(u"rPh") || part.is(u"f"))
            part.text();
    }
    return text.left(longestSheetString)
        .replace(QLatin1String("_x000D_"), QLatin1String(" "))
        .replace(u'"', u'\'')
        .simplified()
        .toStdString();
}

/// The "ms" of 0.0" ms". A comma after the digits would show thousands of it.
std::string unitOfCode(const QString& code) {
    static const QRegularExpression pattern(
        R"(^(?:\[\w+\])?(?:General|[#0?,.]*[#0?](?:E[-+]0+)?)([^;,]{1,24})(?:;|$))");
    const std::string unit = pattern.match(code).captured(1).remove(u'"').remove(u'\\').trimmed().toStdString();
    return unit != "%" && parseCell("1 " + unit, DecimalMark::Point).unit == unit ? unit : "";
}

NumberStyle::Kind styleOfCode(const QString& code) {
    static const QRegularExpression literal(R"("[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general)");
    const QString letters = code.left(255).toLower().remove(literal);
    if (letters.contains(u'y') || letters.contains(u'd'))
        return NumberStyle::Date;
    if (letters.contains(u'h') || letters.contains(u's'))
        return NumberStyle::Clock;
    return letters.contains(u'm') ? NumberStyle::Date : NumberStyle::Plain;
}

NumberStyle::Kind builtInStyle(int id) {
    const auto within = [&](int first, int last) { return id >= first && id <= last; };
    if (within(18, 21) || within(32, 35) || within(45, 47))
        return NumberStyle::Clock;
    return within(14, 22) || within(27, 36) || within(50, 58) ? NumberStyle::Date : NumberStyle::Plain;
}

/// 2.5 is "25e-1", which means the same whatever mark the numbers that were typed as text have.
std::string withoutDecimalMark(double value) {
    std::string text = fmt::format("{}", value);
    const std::size_t point = text.find('.');
    if (point == std::string::npos)
        return text;
    const std::size_t end = std::min(text.find('e'), text.size());
    const int exponent = (end < text.size() ? std::stoi(text.substr(end + 1)) : 0) - int(end - point - 1);
    text.resize(end);
    return fmt::format("{}e{}", text.erase(point, 1), exponent);
}

std::string clockText(Index microseconds) {
    const Index seconds = microseconds / 1'000'000;
    return fmt::format("{:02}:{:02}:{:02}.{:06}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                       microseconds % 1'000'000);
}

std::string numberText(double value, const NumberStyle& style, bool countsFrom1904) {
    if (style.kind == NumberStyle::Plain || !(value >= 0 && value < 2.9e6))
        return withoutDecimalMark(value) + (style.unit.empty() ? "" : " " + style.unit);
    if (style.kind == NumberStyle::Clock && value < 1e4)
        return clockText(std::llround(value * secondsPerDay * 1e6));
    // Fifteen digits of a day's number reach to ten microseconds.
    constexpr Index ticksPerDay = 8'640'000'000;
    const Index ticks = std::llround(value * double(ticksPerDay));
    const Index day = ticks / ticksPerDay + (countsFrom1904 ? 1462 : 0);
    return formatDate((double(day) - spreadsheetEpochDay) * secondsPerDay) + " " + clockText(ticks % ticksPerDay * 10);
}

/// From 0 for "A1"; -1 if there are no letters.
Index columnOfReference(QStringView reference) {
    Index column = 0;
    for (qsizetype i = 0; i < std::min<qsizetype>(reference.size(), 4) && reference[i] >= u'A' && reference[i] <= u'Z';
         ++i)
        column = 26 * column + (reference[i].unicode() - u'A' + 1);
    return column - 1;
}

class SheetWriter {
public:
    SheetWriter(const InputFile& xml, const CellContext& context, bool trustsZeros)
        : m_xml(xml), m_part(xml), m_context(context), m_trustsZeros(trustsZeros) {}

    SheetText write(const Progress& progress) {
        while (m_part.nextBelow(0)) {
            if (!m_part.is(u"row") || m_part.depth() != 3)
                continue;
            writeRow();
            if (m_row % 4096 == 0)
                progress.report("Reading " + m_xml.name(), m_part.shareRead());
        }
        return std::move(m_sheet);
    }

    bool hasOnlyZeroResults() const { return m_zeroResults > 0 && m_otherResults == 0; }

private:
    void writeRow() {
        const QString number = m_part.attribute(u"r");
        const Index row = number.isEmpty() ? m_row + 1 : number.toLongLong();
        if (row <= m_row || row > sheetRowLimit)
            throw m_xml.damaged(fmt::format("row {} follows row {}", row, m_row));
        m_row = row;
        std::string line;
        Index tabs = 0;
        Index filled = 0;
        for (Index column = -1; m_part.nextBelow(3);) {
            if (!m_part.is(u"c"))
                continue;
            const QString reference = m_part.attribute(u"r");
            column = std::max(column + 1, columnOfReference(reference));
            if (column >= sheetColumnLimit)
                throw m_xml.damaged(fmt::format("row {} has more than {} columns", row, sheetColumnLimit));
            const std::string cell = readCell(reference);
            if (cell.empty())
                continue;
            line.append(column - tabs, '\t').append(cell);
            tabs = column;
            ++filled;
        }
        const auto isNumber = [&](DecimalMark mark) {
            return parseCell(trimmedCell(line), mark).kind == CellKind::Number;
        };
        if (filled > 0)
            append(line, tabs, filled == 1 && (isNumber(DecimalMark::Point) || isNumber(DecimalMark::Comma)));
    }

    void append(const std::string& line, Index tabs, bool isLoneNumber) {
        // In a lone column, an empty cell is a missing value and not a blank line.
        const std::string between = isLoneNumber && m_loneColumn == tabs ? std::string(tabs, '\t') + "NaN\n" : "\n";
        const Index skipped = m_row - m_lines - 1;
        const Index size = std::ssize(m_sheet.text) + skipped * std::ssize(between) + std::ssize(line);
        if (size > std::min(tableByteLimit(), 16 * m_xml.size() + 4 * sheetRowLimit))
            throw m_xml.error("has cells too far apart, or too much text, for a table",
                              "Copy the data to a sheet of its own.", ErrorCode::TooLarge);
        for (Index i = 0; i < skipped; ++i)
            m_sheet.text += between;
        // A sheet leaves out the empty cells that end a row, and text does not.
        m_tabs = std::max(tabs, std::min(m_tabs, tabs + 64));
        m_sheet.text.append(line).append(m_tabs - tabs, '\t').push_back('\n');
        m_lines = m_row;
        m_loneColumn = isLoneNumber && m_tabs == tabs ? tabs : -1;
    }

    std::string readCell(const QString& reference) {
        const QString type = m_part.attribute(u"t");
        if (type == u"inlineStr")
            return readSheetString(m_part);
        const std::size_t style = m_part.attribute(u"s").toUInt();
        QString value;
        bool isFormula = false;
        for (const int depth = m_part.depth(); m_part.nextBelow(depth);) {
            isFormula |= m_part.is(u"f");
            if (m_part.is(u"v"))
                value = m_part.text();
        }
        if (isFormula)
            ++(value == u"0" ? m_zeroResults : m_otherResults);
        if (isFormula && type != u"str" && (value.isEmpty() || (value == u"0" && !m_trustsZeros))) {
            if (m_sheet.uncalculatedCount++ == 0)
                m_sheet.uncalculated =
                    reference.isEmpty() ? fmt::format("row {}", m_row) : reference.left(12).toStdString();
            return {};
        }
        if (value.isEmpty())
            return {};
        if (type == u"e")
            return "#N/A";
        if (type == u"s") {
            if (value.toULongLong() >= m_context.strings.size())
                throw m_xml.damaged(fmt::format("row {} refers to a text that is missing", m_row));
            return m_context.strings[value.toULongLong()];
        }
        bool isNumber = false;
        const double number = value.toDouble(&isNumber);
        if (type == u"str" || !isNumber)
            return value.left(200).replace(u'"', u'\'').simplified().toStdString();
        return numberText(number, style < m_context.styles.size() ? m_context.styles[style] : NumberStyle(),
                          m_context.countsFrom1904);
    }

    const InputFile& m_xml;
    XmlPart m_part;
    const CellContext& m_context;
    bool m_trustsZeros;
    SheetText m_sheet;
    Index m_row = 0;
    Index m_lines = 0;
    Index m_tabs = 0;
    Index m_loneColumn = -1;
    Index m_zeroResults = 0;
    Index m_otherResults = 0;
};

} // namespace

std::vector<std::string> readSharedStrings(XmlPart part) {
    std::vector<std::string> strings;
    while (part.nextBelow(0)) {
        if (part.is(u"si"))
            strings.push_back(readSheetString(part));
    }
    return strings;
}

std::vector<NumberStyle> readNumberStyles(XmlPart part) {
    std::map<int, NumberStyle> custom;
    std::vector<NumberStyle> styles;
    while (part.nextBelow(0)) {
        const bool isFormats = part.is(u"numFmts");
        if (!isFormats && !part.is(u"cellXfs"))
            continue;
        for (const int depth = part.depth(); part.nextBelow(depth);) {
            const int id = part.attribute(u"numFmtId").toInt();
            if (isFormats)
                custom[id] = {styleOfCode(part.attribute(u"formatCode")), unitOfCode(part.attribute(u"formatCode"))};
            else if (part.is(u"xf"))
                styles.push_back(custom.contains(id) ? custom[id] : NumberStyle{builtInStyle(id)});
        }
    }
    return styles;
}

SheetText readSheetText(const InputFile& xml, const CellContext& context, const Progress& progress) {
    SheetWriter writer(xml, context, true);
    SheetText sheet = writer.write(progress);
    if (context.isUncalculated && writer.hasOnlyZeroResults())
        return SheetWriter(xml, context, false).write(progress);
    return sheet;
}

Shape measureSheet(const InputFile& start, double size) {
    const bool isWhole = double(start.size()) >= size;
    XmlPart part(start, isWhole);
    Index rows = 0;
    Index columns = 0;
    Index lastRow = 0;
    Index statedRows = 0;
    while (part.nextBelow(0)) {
        if (part.is(u"dimension"))
            statedRows = part.attribute(u"ref").section(u':', 1).remove(QRegularExpression("[A-Z$]")).toInt();
        if (!part.is(u"row") || part.depth() != 3)
            continue;
        lastRow = part.attribute(u"r").toInt();
        Index numbers = 0;
        for (bool isNumeric = false; part.nextBelow(3);) {
            if (part.is(u"c"))
                isNumeric = QStringList{"", "n", "d"}.contains(part.attribute(u"t"));
            numbers += isNumeric && part.is(u"v");
        }
        rows += numbers > 0;
        columns = std::max(columns, numbers);
    }
    if (isWhole)
        return {rows, columns};
    // The stated size also counts cells that are only formatted.
    const auto estimate = Index(std::min(double(rows) * size / double(start.size()), double(sheetRowLimit)));
    const Index stated = statedRows - lastRow + rows;
    return {stated > estimate / 2 && stated < 2 * estimate ? stated : estimate, columns};
}

} // namespace fftx
