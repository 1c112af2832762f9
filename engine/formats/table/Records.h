#pragma once

#include "settings/SourceSettings.h"

namespace fftx {

/// One row of a table, viewing the text.
struct Record {
    /// Counted from 1.
    Index line = 0;
    std::string_view text;
    /// Without quotes or surrounding spaces, up to the last that is not empty.
    std::vector<std::string_view> cells;
    /// With the empty ones at the end.
    std::size_t cellCount = 0;
    /// It began with #, % or //, which `cells` lacks.
    bool isComment = false;

    std::string_view cell(std::size_t column) const { return column < cells.size() ? cells[column] : ""; }
};

/// Splits text into the rows that are not blank. With Separator::Auto, each row is one cell.
class RecordReader {
public:
    RecordReader(std::string_view text, Separator separator);

    bool next(Record& record);
    /// Continues at a record that came from the same text.
    void rewindTo(const Record& record);
    void skipLines(Index count);
    double shareRead() const { return double(m_position) / double(m_text.size()); }

    /// The next records: enough to see past any header, but not a large file's worth.
    std::vector<Record> sample();

private:
    bool isAtLineEnd(std::size_t position) const;
    bool isSeparator(char c) const;
    std::size_t afterSpaces(std::size_t position) const;
    std::optional<std::string_view> readQuotedCell();
    void readLeadingStamp(Record& record);
    void readLine(Record& record);
    void passLineEnd();

    std::string_view m_text;
    Separator m_separator;
    std::size_t m_position = 0;
    Index m_line = 1;
};

/// The last rows of a sample, which are the likeliest to be data.
std::vector<const Record*> likelyDataRows(const std::vector<Record>& sample);

/// A cell or a row, short and on one line, for a message.
std::string quotedExcerpt(std::string_view text);

/// Lines with one kind of flaw, of which the first is shown.
struct FlawedLines {
    Index count = 0;
    std::string first;

    void add(const Record& record);
    /// Empty if there are none.
    std::string message(std::string_view problem) const;
};

} // namespace fftx
