#include "io/AmbiguousFile.h"
#include "io/table/Table.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace fftx {
namespace {

constexpr std::size_t longestLogLine = 2000;
constexpr std::size_t mostLogLabels = 64;

struct LogLine {
    std::string stamp;
    std::vector<std::pair<std::string, std::string>> values;
};

/// Unset unless every number on the line is its time stamp or has a label.
std::optional<LogLine> parseLogLine(std::string_view line) {
    static const QRegularExpression stamp(
        R"(^\s*\[?((?:\d[\d./-]{5,9}[ T_])?\d\d?:\d\d:\d\d(?:[.,:]\d+)?(?:Z|[-+]\d\d:?\d\d)?)\]?)");
    // The dot keeps out "main.py:42".
    static const QRegularExpression labelled(
        R"re((?<![\w.-])"?(\p{L}\w*(?: ?[(\[][^()\[\]\t]{1,12}[)\]])?)"? *[=:] *)re"
        R"(([-+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?|[-+]?(?:nan|inf)\b|none\b|null\b)(?![.,:]?\d))"
        R"((?: ?([\p{L}°%][\p{L}/]*+)(?! *[=:]|\w))?)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression looseNumber(R"((?<![\w.-])(?<!\.py:)-?\.?\d)");
    if (line.size() > longestLogLine || line.find_first_of("=:") == std::string_view::npos)
        return std::nullopt;
    QString text = QString::fromUtf8(line);
    LogLine parsed;
    if (const auto match = stamp.match(text); match.hasMatch()) {
        parsed.stamp = match.captured(1).toStdString();
        text = text.sliced(match.capturedEnd());
    }
    QString rest;
    qsizetype end = 0;
    for (const auto& match : labelled.globalMatch(text)) {
        const std::string number = match.captured(2).toStdString();
        const std::string withUnit =
            text.sliced(match.capturedStart(2), match.capturedEnd() - match.capturedStart(2)).toStdString();
        const bool isUnit =
            parseCell(withUnit, DecimalMark::Point).isValue() || parseCell(withUnit, DecimalMark::Comma).isValue();
        parsed.values.emplace_back(match.captured(1).toStdString(), isUnit ? withUnit : number);
        rest += text.sliced(end, match.capturedStart() - end) + u' ';
        end = match.capturedEnd();
    }
    if (parsed.values.empty() || looseNumber.match(rest + text.sliced(end)).hasMatch())
        return std::nullopt;
    return parsed;
}

bool isLabelledLog(const std::vector<Record>& sample) {
    const std::vector<const Record*> rows = likelyDataRows(sample);
    const auto count =
        std::ranges::count_if(rows, [](const Record* row) { return parseLogLine(row->text).has_value(); });
    return count >= 4 && 2 * count > std::ssize(rows);
}

/// A row ends where the stamp changes or a label comes again, so each sensor may have a line of its own.
class LogRows {
public:
    LogRows(const OpenRequest& request, std::size_t textSize) : m_request(request), m_textSize(textSize) {}

    void add(const LogLine& line, const Record& record) {
        const auto isFilled = [&](const auto& value) {
            const std::size_t column = columnOf(value.first);
            return column < m_cells.size() && !m_cells[column].empty();
        };
        if (m_cells.empty() || line.stamp != m_cells.front() || std::ranges::any_of(line.values, isFilled)) {
            endRow();
            m_cells = {line.stamp};
            m_lineOfCells = record.line;
        }
        m_hasStamps |= !line.stamp.empty();
        for (const auto& [label, value] : line.values) {
            const std::size_t column = columnOf(label);
            m_cells.resize(std::max(m_cells.size(), column + 1));
            if (!m_cells[column].empty())
                throw m_request.file.error(
                    fmt::format("has the label {} twice on line {}", quotedExcerpt(label), record.line),
                    "Give each value on a line a label of its own.");
            askAboutComma(value, record);
            m_cells[column] = value;
        }
    }

    /// It stays as a comment, which may state the rate or name a run.
    void addOther(const Record& record) {
        m_lines[record.line] = {"# " + std::string(record.text.substr(0, record.text.find_first_of("\r\n"))), 0};
        if (!record.isComment && !m_cells.empty())
            m_passedOver.add(record);
    }

    LabelledLog finish() {
        endRow();
        LabelledLog log{.passedOver = m_passedOver.message("is not data and was passed over")};
        const Index first = m_hasStamps ? 0 : 1;
        Index written = 0;
        for (const auto& [number, line] : m_lines) {
            log.text.append(number - std::exchange(written, number) - 1, '\n');
            if (line.cellCount > 0 && log.headingLine == 0) {
                log.text += fmt::format("{}\n", fmt::join(m_labels.begin() + first, m_labels.end(), "\t"));
                log.headingLine = number;
            }
            if (line.cellCount > 0)
                log.text.append(line.text, first).append(m_labels.size() - line.cellCount, '\t');
            else
                log.text += line.text;
            log.text += '\n';
        }
        return log;
    }

private:
    struct Line {
        std::string text;
        std::size_t cellCount = 0;
    };

    std::size_t columnOf(const std::string& label) {
        const auto column = std::size_t(std::find(m_labels.begin() + 1, m_labels.end(), label) - m_labels.begin());
        if (column == m_labels.size())
            m_labels.push_back(label);
        if (column > mostLogLabels || m_lines.size() * m_labels.size() > 4 * m_textSize)
            throw m_request.file.error("labels its values in too many ways to be one table",
                                       "Keep only the lines that you need.", ErrorCode::TooLarge);
        return column;
    }

    void askAboutComma(const std::string& value, const Record& record) const {
        if (value.find(',') != std::string::npos && m_request.settings.table.decimal == DecimalMark::Auto)
            throw AmbiguousFile(
                m_request.file.error(
                    fmt::format("has {} on line {}, which could be one number with a decimal comma or two",
                                quotedExcerpt(value), record.line),
                    "Set the decimal mark (--decimal comma), or give each number a label."),
                {{"One number", {{"decimal", "comma"}}}});
    }

    void endRow() {
        if (!m_cells.empty())
            m_lines[m_lineOfCells] = {fmt::format("{}", fmt::join(m_cells, "\t")), m_cells.size()};
    }

    const OpenRequest& m_request;
    std::size_t m_textSize;
    std::vector<std::string> m_labels{"Time stamp"};
    std::vector<std::string> m_cells;
    Index m_lineOfCells = 0;
    std::map<Index, Line> m_lines;
    bool m_hasStamps = false;
    FlawedLines m_passedOver;
};

} // namespace

std::optional<LabelledLog> tabulateLabelledLog(const OpenRequest& request, std::string_view text) {
    RecordReader reader(text, Separator::Auto);
    reader.skipLines(request.settings.table.skipLines);
    if (!isLabelledLog(RecordReader(reader).sample()))
        return std::nullopt;
    LogRows rows(request, text.size());
    for (Record record; reader.next(record);) {
        request.progress.throwIfCancelled();
        if (const std::optional<LogLine> line = record.isComment ? std::nullopt : parseLogLine(record.text))
            rows.add(*line, record);
        else
            rows.addOther(record);
    }
    return rows.finish();
}

} // namespace fftx
