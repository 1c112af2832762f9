#include "formats/table/Records.h"

#include "formats/table/CellText.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {

RecordReader::RecordReader(std::string_view text, Separator separator) : m_text(text), m_separator(separator) {}

bool RecordReader::isAtLineEnd(std::size_t position) const {
    return position >= m_text.size() || m_text[position] == '\n' || m_text[position] == '\r';
}

bool RecordReader::isSeparator(char c) const {
    switch (m_separator) {
    case Separator::Comma: return c == ',';
    case Separator::Semicolon: return c == ';';
    case Separator::Tab: return c == '\t';
    case Separator::Space: return c == ' ' || c == '\t';
    case Separator::Bar: return c == '|';
    case Separator::Auto: break;
    }
    return false;
}

std::size_t RecordReader::afterSpaces(std::size_t position) const {
    while (position < m_text.size() &&
           (m_text[position] == ' ' || (m_text[position] == '\t' && m_separator != Separator::Tab)))
        ++position;
    return position;
}

/// A quote that is not closed at the end of a cell is just a character, such as an inch sign.
std::optional<std::string_view> RecordReader::readQuotedCell() {
    if (m_position >= m_text.size() || m_text[m_position] != '"')
        return std::nullopt;
    // The limit keeps a stray quote from swallowing the rows up to the next one.
    const std::string_view reach = m_text.substr(m_position + 1, 1024);
    std::size_t close = reach.find('"');
    while (close != std::string_view::npos && reach.substr(close).starts_with("\"\""))
        close = reach.find('"', close + 2);
    if (close == std::string_view::npos)
        return std::nullopt;
    const std::size_t after = m_position + close + 2;
    const std::size_t end = m_separator == Separator::Space ? after : afterSpaces(after);
    if (!isAtLineEnd(end) && !isSeparator(m_text[end]))
        return std::nullopt;
    m_position = end;
    m_line += std::count(reach.begin(), reach.begin() + close, '\n');
    return reach.substr(0, close);
}

void RecordReader::passLineEnd() {
    if (m_position < m_text.size())
        m_position += m_text.substr(m_position).starts_with("\r\n") ? 2 : 1;
    ++m_line;
}

/// Arduino's serial monitor puts "10:20:00.123 -> " before each line, and other loggers "[10:20:00.123] ".
void RecordReader::readLeadingStamp(Record& record) {
    const std::string_view start = m_text.substr(m_position, 80);
    const bool isOfMonitor = start.size() > 16 && start[2] == ':' && start.substr(12, 4) == " -> ";
    if (!isOfMonitor && !start.starts_with('['))
        return;
    const std::string_view line = start.substr(0, start.find_first_of("\r\n"));
    const std::size_t end = isOfMonitor ? 12 : line.find("] ");
    if (end == std::string_view::npos || line.size() < end + (isOfMonitor ? 4 : 3))
        return;
    const std::string_view stamp = isOfMonitor ? line.substr(0, end) : trimmedCell(line.substr(1, end - 1));
    const CellKind kind = isOfMonitor ? CellKind::Clock : parseCell(stamp, DecimalMark::Point).kind;
    // R starts its lines with a whole number in brackets, which is no time.
    if ((kind >= CellKind::Date || (kind == CellKind::Number && stamp.find('.') != std::string_view::npos)) &&
        (m_separator == Separator::Comma || std::ranges::any_of(line, [&](char c) { return isSeparator(c); }))) {
        record.cells.push_back(stamp);
        m_position += end + (isOfMonitor ? 4 : 2);
    }
}

void RecordReader::readLine(Record& record) {
    const std::size_t begin = m_position;
    record.line = m_line;
    record.cells.clear();
    readLeadingStamp(record);
    while (true) {
        m_position = afterSpaces(m_position);
        if (m_separator == Separator::Space && isAtLineEnd(m_position))
            break;
        const std::size_t from = m_position;
        const std::optional<std::string_view> quoted = readQuotedCell();
        while (!isAtLineEnd(m_position) && !isSeparator(m_text[m_position]))
            ++m_position;
        record.cells.push_back(trimmedCell(quoted.value_or(m_text.substr(from, m_position - from))));
        if (isAtLineEnd(m_position))
            break;
        ++m_position;
    }
    record.text = m_text.substr(begin, m_position - begin);
    passLineEnd();
}

bool RecordReader::next(Record& record) {
    while (m_position < m_text.size()) {
        readLine(record);
        record.cellCount = record.cells.size();
        while (!record.cells.empty() && record.cells.back().empty())
            record.cells.pop_back();
        // This is how a lone column's missing value is told from a blank line.
        if (record.text == "\"\"")
            record.cells = {"NaN"};
        if (record.cells.empty())
            continue;

        std::string_view& first = record.cells.front();
        record.isComment = (first.starts_with('#') && !meansMissing(first)) || first.starts_with('%') ||
                           first.starts_with("```") || first.starts_with("//");
        if (record.isComment) {
            first = trimmedCell(first.substr(first.starts_with("//") ? 2 : 1));
            if (first.size() > 1 && first.starts_with('"') && first.ends_with('"'))
                first = first.substr(1, first.size() - 2);
            if (first.empty() && m_separator == Separator::Space)
                record.cells.erase(record.cells.begin());
        }
        return true;
    }
    return false;
}

void RecordReader::rewindTo(const Record& record) {
    m_position = record.text.data() - m_text.data();
    m_line = record.line;
}

void RecordReader::skipLines(Index count) {
    for (; count > 0 && m_position < m_text.size(); --count) {
        while (!isAtLineEnd(m_position))
            ++m_position;
        passLineEnd();
    }
}

std::vector<Record> RecordReader::sample() {
    std::vector<Record> records;
    const std::size_t begin = m_position;
    std::size_t comments = 0;
    for (Record record;
         records.size() - comments < 1000 && (m_position - begin < 300'000 || records.size() < 6) && next(record);) {
        comments += record.isComment;
        records.push_back(record);
    }
    return records;
}

std::vector<const Record*> likelyDataRows(const std::vector<Record>& sample) {
    std::vector<const Record*> rows;
    for (auto record = sample.rbegin(); record != sample.rend() && rows.size() < 200; ++record) {
        if (!record->isComment && hasDigit(record->text))
            rows.push_back(&*record);
    }
    rows.resize(rows.size() > 8 && rows.size() < 200 ? rows.size() / 2 : rows.size());
    return rows;
}

std::string quotedExcerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    std::string excerpt(text.substr(0, length));
    std::replace_if(
        excerpt.begin(), excerpt.end(), [](unsigned char c) { return c < 0x20; }, ' ');
    return "\"" + excerpt + (length < text.size() ? "...\"" : "\"");
}

void FlawedLines::add(const Record& record) {
    if (count++ == 0)
        first = fmt::format("Line {}, {},", record.line, quotedExcerpt(record.text));
}

std::string FlawedLines::message(std::string_view problem) const {
    return count == 0 ? ""
                      : fmt::format("{} {}{}.", first, problem,
                                    count > 1 ? fmt::format(" (and {} more like it)", count - 1) : "");
}

} // namespace fftx
