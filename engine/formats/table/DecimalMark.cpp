#include "formats/AmbiguousFile.h"
#include "formats/table/Table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// What the cells of a table say about its decimal mark.
class MarkEvidence {
public:
    void weigh(const Record& record) {
        m_columns.resize(std::max(m_columns.size(), std::min<std::size_t>(record.cells.size(), 1024)));
        for (std::size_t i = 0; i < record.cells.size(); ++i) {
            const std::string_view text = record.cells[i];
            Column& column = m_columns[std::min(i, m_columns.size() - 1)];
            const Cell point = parseCell(text, DecimalMark::Point);
            const std::size_t mark = text.find_first_of(".,");
            if (mark == std::string_view::npos) {
                // 999 and -999 stand for missing values.
                if (point.kind == CellKind::Number && point.prefix == 0 && std::abs(point.value) != 999 &&
                    std::abs(point.value) < 1000)
                    column.largestBare = std::max(column.largestBare, std::abs(point.value));
                continue;
            }
            const Cell comma = parseCell(text, DecimalMark::Comma);
            m_onlyPoint += point.isValue() && !comma.isValue();
            m_onlyComma += comma.isValue() && !point.isValue();
            if (point.kind != CellKind::Number || comma.kind != CellKind::Number)
                continue;
            ++column.doubtful;
            column.hasFinalZero |= text[text.find_last_of("0123456789")] == '0';
            column.largestAsDecimal =
                std::max(column.largestAsDecimal, std::min(std::abs(point.value), std::abs(comma.value)));
            if (m_example.empty()) {
                m_example = fmt::format("{} on line {}", quotedExcerpt(text), record.line);
                m_isComma = text[mark] == ',';
            }
        }
    }

    bool isDecisive() const { return m_onlyPoint + m_onlyComma > 0; }

    DecimalMark verdict(const InputFile& file, Separator separator) const {
        if (isDecisive() || m_example.empty())
            return m_onlyComma > m_onlyPoint ? DecimalMark::Comma : DecimalMark::Point;
        const DecimalMark written = m_isComma ? DecimalMark::Comma : DecimalMark::Point;
        const DecimalMark other = m_isComma ? DecimalMark::Point : DecimalMark::Comma;
        bool mayBeThousands = false;
        for (const Column& column : m_columns) {
            if (column.doubtful == 0)
                continue;
            // One count in ten ends in a zero, and whoever keeps the zeros of 2.500 would write 979.000.
            if (!column.hasFinalZero && column.doubtful >= 100)
                return written;
            if (column.hasFinalZero && column.largestBare >= 100 && column.largestBare > column.largestAsDecimal)
                return other;
            mayBeThousands |=
                column.largestBare >= 10 && (column.hasFinalZero || column.largestBare > column.largestAsDecimal);
        }
        // Semicolons are used where the comma is taken.
        if (!mayBeThousands && m_isComma == (separator == Separator::Semicolon))
            return written;
        throw AmbiguousFile(
            file.error(fmt::format("has {}, whose {} could mark decimals or thousands", m_example, nameOf(written)),
                       "Set the decimal mark (--decimal comma, --decimal point)."),
            {{"Decimals", {{"decimal", std::string(nameOf(written))}}},
             {"Thousands", {{"decimal", std::string(nameOf(other))}}}});
    }

private:
    /// Its cells such as "2.500", which are numbers under either mark, and those such as "979".
    struct Column {
        Index doubtful = 0;
        bool hasFinalZero = false;
        double largestAsDecimal = 0;
        double largestBare = 0;
    };

    Index m_onlyPoint = 0;
    Index m_onlyComma = 0;
    std::vector<Column> m_columns;
    std::string m_example;
    bool m_isComma = false;
};

} // namespace

DecimalMark detectDecimalMark(const OpenRequest& request, std::string_view text, Separator separator) {
    const TableSettings& settings = request.settings.table;
    if (settings.decimal != DecimalMark::Auto)
        return settings.decimal;
    RecordReader reader(text, separator);
    reader.skipLines(settings.skipLines);
    const std::vector<Record> sample = RecordReader(reader).sample();
    MarkEvidence evidence;
    for (const Record* record : likelyDataRows(sample))
        evidence.weigh(*record);
    if (evidence.isDecisive())
        return evidence.verdict(request.file, separator);

    // The one cell that tells may be anywhere, and a header may be written in another way than the data.
    const auto has = [&](char c) { return text.find(c) != std::string_view::npos; };
    if (!has('.') && !has(separator == Separator::Comma ? '"' : ','))
        return DecimalMark::Point;
    MarkEvidence above;
    evidence = {};
    const auto isWorded = [](std::string_view cell) {
        return cell.size() > 1 && !hasDigit(cell) && !meansMissing(cell);
    };
    const std::vector<const Record*> likely = likelyDataRows(sample);
    const bool dataIsWorded = !likely.empty() && isWorded(likely.front()->cell(0));
    for (Record record; !evidence.isDecisive() && reader.next(record);) {
        if (record.line % 16384 == 0)
            request.progress.throwIfCancelled();
        if (!record.isComment)
            (dataIsWorded || !isWorded(record.cell(0)) ? evidence : above).weigh(record);
    }
    return (!evidence.isDecisive() && above.isDecisive() ? above : evidence).verdict(request.file, separator);
}

} // namespace fftx
