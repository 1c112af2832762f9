#include "formats/table/Table.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

bool isEvenRamp(const Record& row, DecimalMark decimal) {
    const auto at = [&](std::size_t i) { return parseCell(row.cells[i], decimal).value; };
    const double first = at(0);
    const double step = (at(row.cells.size() - 1) - first) / double(row.cells.size() - 1);
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        if (!(std::abs(at(i) - first - double(i) * step) < 0.3 * step))
            return false;
    }
    return true;
}

/// pandas's heading, "0,1,2", or ",0,1" above an index.
bool numbersItsCells(const Record& row) {
    const std::size_t blank = row.cell(0).empty() ? 1 : 0;
    return row.cell(blank) == "0" && row.cell(blank + 1) == "1" &&
           row.cells.back() == std::to_string(row.cells.size() - blank - 1);
}

void appendTurnedCell(std::string& text, std::string_view cell, bool isLast) {
    const auto isBreak = [](char c) { return c == '\t' || c == '\n' || c == '\r'; };
    std::ranges::replace_copy_if(cell, std::back_inserter(text), isBreak, ' ');
    text += isLast ? '\n' : '\t';
}

} // namespace

std::optional<std::string> turnRowsToColumns(std::string_view text, const TableDialect& dialect, Index skipLines) {
    RecordReader reader(text, dialect.separator);
    reader.skipLines(skipLines);
    std::string turned;
    std::vector<Record> rows;
    std::size_t labelled = 0;
    std::size_t length = 0;
    bool namesTime = false;
    Index shortRows = 0;
    for (Record row; reader.next(row);) {
        const auto kindAt = [&](std::size_t i) { return parseCell(row.cell(i), dialect.decimal).kind; };
        if (row.isComment || row.cells.size() <= 16) {
            if (!rows.empty() || ++shortRows > 100)
                return std::nullopt;
            turned += row.isComment ? "#" : "";
            for (std::size_t i = 0; i < row.cells.size(); ++i)
                appendTurnedCell(turned, row.cells[i], i + 1 == row.cells.size());
            continue;
        }
        const bool isIndexed = !rows.empty() && rows[0].cell(0).empty() && numbersItsCells(rows[0]);
        const bool hasLabel = kindAt(0) == CellKind::Text || isIndexed || (rows.empty() && row.cell(0).empty());
        labelled += hasLabel;
        namesTime |= hasLabel && isTimeName(row.cell(0));
        length = std::max(length, row.cells.size());
        if (kindAt(row.cells.size() / 2) == CellKind::Text || rows.size() == (labelled > 1 ? 64 : 8))
            return std::nullopt;
        rows.push_back(row);
    }
    const std::size_t signal = rows.size() > 2 && numbersItsCells(rows[0]) ? 2 : 1;
    const bool isTurned =
        labelled > 0 ? labelled == rows.size() && (namesTime || (rows.size() <= 16 && length > 8 * rows.size()))
                     : rows.size() > 1 && length >= 64 && isEvenRamp(rows[0], dialect.decimal) &&
                           !isEvenRamp(rows[signal], dialect.decimal);
    if (!isTurned || length * rows.size() > 4 * text.size())
        return std::nullopt;
    for (std::size_t i = 0; i < length; ++i) {
        for (const Record& row : rows)
            appendTurnedCell(turned, rows.size() == 1 && row.cell(i).empty() ? "NaN" : row.cell(i),
                             &row == &rows.back());
    }
    return turned;
}

} // namespace fftx
