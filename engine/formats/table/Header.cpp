#include "core/Text.h"
#include "formats/table/Table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace fftx {
namespace {

constexpr std::size_t tableColumnLimit = std::size_t(1) << 22;

/// The kinds of a sample's cells, from which the start of the data is found.
class TableSurvey {
public:
    TableSurvey(const std::vector<Record>& sample, DecimalMark decimal) : m_sample(sample) {
        std::vector<std::pair<std::size_t, std::size_t>> prefixed;
        for (const Record& record : sample) {
            std::vector<CellKind>& kinds = m_kinds.emplace_back();
            for (const std::string_view text : record.cells) {
                const Cell cell = record.isComment ? Cell{CellKind::Text} : parseCell(text, decimal);
                kinds.push_back(cell.kind);
                if (cell.prefix != 0)
                    prefixed.emplace_back(m_kinds.size() - 1, kinds.size() - 1);
            }
            m_isSettings.resize(std::max(m_isSettings.size(), kinds.size()));
        }
        // "1k,10k" above plain numbers is a heading.
        for (const auto& [row, column] : prefixed) {
            if (prefixed.front().first == prefixed.back().first)
                m_kinds[row][column] = CellKind::Text;
        }
        findSideSettings();
        findDataColumns();
    }

    const std::vector<std::size_t>& dataColumns() const { return m_dataColumns; }
    bool isIndented() const { return m_isIndented; }
    bool isSettings(std::size_t column) const { return column < m_isSettings.size() && m_isSettings[column]; }

    /// A heading of its own under a few rows of numbers, and over many more: those few are a table of settings.
    std::optional<std::size_t> laterHeading(std::size_t firstRow) const {
        for (std::size_t row = firstRow + 1; row + 1 < m_sample.size() && 8 * (row - firstRow) < m_sample.size() - row;
             ++row) {
            const Record& record = m_sample[row];
            const auto isText = [&](std::size_t column) { return kindAt(row, column) == CellKind::Text; };
            if (record.isComment || !isTimeName(record.cell(m_dataColumns.front())) ||
                !std::ranges::all_of(m_dataColumns, isText))
                continue;
            const auto isSame = [&](const Record& earlier) { return earlier.cells == record.cells; };
            const auto above = std::span(m_sample).first(row);
            const auto below = std::span(m_sample).subspan(row + 1);
            return std::ranges::any_of(above, isSame) || std::ranges::any_of(below, isSame) || m_typicalRow < row
                       ? std::nullopt
                       : std::optional(row);
        }
        return std::nullopt;
    }

    /// The start of the first run of clean rows, and any flawed rows of data just above it.
    std::size_t firstDataRow(std::size_t from) const {
        std::vector<std::size_t> rows;
        for (std::size_t row = from; row < m_sample.size(); ++row) {
            if (!m_sample[row].isComment)
                rows.push_back(row);
        }
        std::size_t first = 0;
        for (std::size_t i = 0, run = 0, longest = 0; i < rows.size() && longest < 3; ++i) {
            run = isClean(rows[i]) ? run + 1 : 0;
            if (run > longest) {
                longest = run;
                first = i + 1 - run;
            }
        }
        while (first > 0 && isFlawedData(rows[first - 1]))
            --first;
        // A row of dashes under the names says that the columns have no units.
        const auto& cells = m_sample[rows[first]].cells;
        const bool isDashes =
            std::all_of(cells.begin(), cells.end(), [](std::string_view cell) { return cell.empty() || cell == "-"; });
        return rows[isDashes && first > 0 && first + 1 < rows.size() ? first + 1 : first];
    }

    /// pandas numbers unnamed columns: ",0,1" above an index, or "0,1,2" above fractions.
    bool isNumberedHeader(std::size_t row) const {
        const Record& record = m_sample[row];
        if (row + 1 == m_sample.size())
            return false;
        const auto next = [&](std::size_t column) { return m_sample[row + 1].cell(column); };
        std::size_t skipped = 0;
        while (skipped + 1 < record.cells.size() && record.cells[skipped].empty() && !next(skipped).empty())
            ++skipped;
        for (std::size_t column = skipped; column < record.cells.size(); ++column) {
            if (record.cells[column] != std::to_string(column - skipped) ||
                (skipped == 0 && next(column).find_first_of(".,e") == std::string_view::npos))
                return false;
        }
        return skipped > 0 || record.cells.size() >= 3;
    }

private:
    CellKind kindAt(std::size_t row, std::size_t column) const {
        return column < m_kinds[row].size() ? m_kinds[row][column] : CellKind::Missing;
    }
    bool isValueAt(std::size_t row, std::size_t column) const { return kindAt(row, column) >= CellKind::Number; }

    /// Tektronix and early Siglent models put three columns of settings to the left of the samples.
    void findSideSettings() {
        for (std::size_t row = 0; row < std::min<std::size_t>(m_sample.size(), 30); ++row) {
            for (std::size_t column = 0; column < m_sample[row].cells.size(); ++column) {
                if (kindAt(row, column) != CellKind::Text || lowercase(m_sample[row].cells[column]) != "record length")
                    continue;
                for (std::size_t below = row; below < std::min(m_sample.size(), row + 8); ++below) {
                    if (!isValueAt(below, column) && !isValueAt(below, column + 2) && isValueAt(below, column + 3) &&
                        isValueAt(below, column + 4))
                        m_isSettings[column] = m_isSettings[column + 1] = m_isSettings[column + 2] = true;
                }
            }
        }
    }

    /// The pattern of numbers and times that covers the most cells. Rows with no text count most, as settings come
    /// with names.
    void findDataColumns() {
        struct Tally {
            std::size_t weight = 0;
            std::vector<std::size_t> rows;
        };
        std::map<std::vector<std::pair<std::size_t, bool>>, Tally> tallies;
        std::size_t best = 0;
        std::span<const std::size_t> rows;
        for (std::size_t row = 0; row < m_sample.size(); ++row) {
            std::vector<std::pair<std::size_t, bool>> pattern;
            bool hasText = false;
            for (std::size_t column = 0; column < m_kinds[row].size(); ++column) {
                if (!isSettings(column) && isValueAt(row, column))
                    pattern.emplace_back(column, kindAt(row, column) >= CellKind::Date);
                hasText |= !isSettings(column) && kindAt(row, column) == CellKind::Text;
            }
            Tally& tally = tallies[pattern];
            tally.weight += pattern.size() * (hasText ? 1 : 4);
            tally.rows.push_back(row);
            if (tally.weight > 0 && tally.weight >= best) {
                best = tally.weight;
                rows = tally.rows;
            }
        }
        if (rows.empty())
            return;
        m_typicalRow = rows.back();
        for (std::size_t column = 0; column < m_kinds[m_typicalRow].size(); ++column) {
            if (!isSettings(column) && isValueAt(m_typicalRow, column))
                m_dataColumns.push_back(column);
        }
        const auto late = rows.last((rows.size() + 3) / 4);
        const auto labelled =
            std::ranges::count_if(late, [&](std::size_t row) { return hasLabel(row) && !isInHeader(row); });
        m_isIndented = m_dataColumns.front() > 0 && !isSettings(0) && 10 * labelled <= std::ssize(late);
    }

    /// The rows from here have labels, down to one that is all words and has data below it.
    bool isInHeader(std::size_t row) const {
        bool hasWords = false;
        for (const std::size_t end = std::min(row + 30, m_sample.size()); row < end; ++row) {
            if (!hasLabel(row))
                return hasWords;
            hasWords |= std::ranges::max(m_kinds[row]) == CellKind::Text;
        }
        return false;
    }

    /// The data columns that a row reaches.
    std::span<const std::size_t> dataColumnsOf(std::size_t row) const {
        return {m_dataColumns.begin(),
                std::lower_bound(m_dataColumns.begin(), m_dataColumns.end(), m_kinds[row].size())};
    }

    bool hasLabel(std::size_t row) const {
        const auto first = std::ranges::find_if(m_kinds[row], [](CellKind kind) { return kind != CellKind::Missing; });
        return first != m_kinds[row].end() && *first == CellKind::Text;
    }

    /// It has values where the data has, but after a label that the data lacks, or dates in place of numbers.
    bool isForeign(std::size_t row) const {
        return (isIndented() && hasLabel(row)) || std::ranges::any_of(dataColumnsOf(row), [&](std::size_t column) {
                   return isValueAt(row, column) &&
                          (kindAt(row, column) >= CellKind::Date) != (kindAt(m_typicalRow, column) >= CellKind::Date);
               });
    }

    bool isClean(std::size_t row) const {
        const auto columns = dataColumnsOf(row);
        return !columns.empty() && !isForeign(row) && m_sample[row].cellCount > m_dataColumns.back() &&
               std::none_of(columns.begin(), columns.end(),
                            [&](std::size_t column) { return kindAt(row, column) == CellKind::Text; });
    }

    /// Tells "about 0.5,12" and "0.5,error" from a heading such as "x-axis,1,2" or a setting such as "Gain,12".
    bool isFlawedData(std::size_t row) const {
        const auto columns = dataColumnsOf(row);
        if (isClean(row))
            return true;
        if (columns.empty() || isSettingName(m_sample[row].cell(columns.front())) ||
            isTimeName(m_sample[row].cell(columns.front())))
            return false;
        const std::string_view key = m_sample[row].cell(columns.front());
        const bool isUnderHeading = row > 0 && isTimeName(m_sample[row - 1].cell(columns.front()));
        if (isForeign(row))
            return isUnderHeading && isValueAt(row, columns.front());
        if (m_dataColumns.size() == 1)
            return row > 0 && isClean(row - 1) && hasDigit(key);
        const bool hasValue =
            std::any_of(columns.begin(), columns.end(), [&](std::size_t column) { return isValueAt(row, column); });
        const bool isWhole = m_sample[row].cellCount > m_dataColumns.back();
        const bool isNumberLike = hasDigit(key.substr(0, 2))
                                      ? !std::isalpha(static_cast<unsigned char>(key.front()))
                                      : hasDigit(key) && key.find_first_of(".,") != std::string_view::npos;
        return hasValue && (isUnderHeading || (isNumberLike && (isWhole || (row > 0 && isClean(row - 1)))));
    }

    const std::vector<Record>& m_sample;
    std::vector<std::vector<CellKind>> m_kinds;
    std::vector<bool> m_isSettings;
    std::vector<std::size_t> m_dataColumns;
    /// The last with their pattern.
    std::size_t m_typicalRow = 0;
    bool m_isIndented = false;
};

/// The width that most rows have, so that a row with more cells stands out.
std::size_t usualRowWidth(std::span<const Record> rows) {
    std::vector<std::size_t> widths;
    for (const Record& record : rows) {
        if (!record.isComment)
            widths.push_back(record.cells.size());
    }
    std::sort(widths.begin(), widths.end());
    return widths.empty() ? 0 : widths[(widths.size() - 1) / 2];
}

} // namespace

TableHeader locateData(const InputFile& file, const std::vector<Record>& sample, const TableDialect& dialect) {
    for (const Record& record : sample) {
        if (record.cells.size() > tableColumnLimit)
            throw file.error(fmt::format("has {} cells on line {}, and the limit is {}", record.cells.size(),
                                         record.line, tableColumnLimit),
                             "Put one sample on each line, or save it as .npy.", ErrorCode::TooLarge);
    }
    const TableSurvey survey(sample, dialect.decimal);
    if (survey.dataColumns().empty())
        throw file.error(
            sample.empty() ? "has no rows of numbers"
                           : fmt::format("has no rows of numbers: line {} is {}", sample.back().line,
                                         quotedExcerpt(sample.back().text)),
            fmt::format(
                "A table needs plain numbers, with any unit in the heading. If it has them, set {}.",
                dialect.isSheet
                    ? "the decimal mark or the lines to skip (--decimal, --skip-lines)"
                    : "the separator, the decimal mark or the lines to skip (--separator, --decimal, --skip-lines)"));

    TableHeader header{
        .firstRow = survey.firstDataRow(0), .dataColumns = survey.dataColumns(), .isIndented = survey.isIndented()};
    if (const std::optional<std::size_t> heading = survey.laterHeading(header.firstRow)) {
        header.warnings.push_back(fmt::format("The numbers from line {} to the heading on line {} were passed over.",
                                              sample[header.firstRow].line, sample[*heading].line));
        header.firstRow = survey.firstDataRow(*heading + 1);
    }
    if (header.firstRow <= 1 && survey.isNumberedHeader(0)) {
        header.metadata.numbersColumns = true;
        header.firstRow = 1;
        header.warnings.push_back(
            fmt::format("Line {} only numbers the columns, so it was taken as a heading.", sample[0].line));
    }
    header.metadata.isSheet = dialect.isSheet;
    header.columns.resize(
        std::max(header.dataColumns.back() + 1, usualRowWidth(std::span(sample).subspan(header.firstRow))));
    for (std::size_t column = 0; column < header.columns.size(); ++column)
        header.columns[column].isSettings = survey.isSettings(column);
    return header;
}

} // namespace fftx
