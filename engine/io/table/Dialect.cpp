#include "core/Text.h"
#include "io/table/Table.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

bool isValueUnderEitherMark(std::string_view cell) {
    return parseCell(cell, DecimalMark::Point).isValue() || parseTableNumber(cell, DecimalMark::Comma) ||
           parseCell(cell, DecimalMark::Comma).isValue();
}

double digitCount(std::string_view text) {
    return double(std::count_if(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; }));
}

/// The last rows of a sample, which are the likeliest to be data.
std::vector<const Record*> likelyDataRows(const std::vector<Record>& sample) {
    std::vector<const Record*> rows;
    for (auto record = sample.rbegin(); record != sample.rend() && rows.size() < 200; ++record) {
        if (!record->isComment && hasDigit(record->text))
            rows.push_back(&*record);
    }
    rows.resize(rows.size() > 8 && rows.size() < 200 ? rows.size() / 2 : rows.size());
    return rows;
}

std::vector<Record> sampleOfText(std::string_view text, Separator separator, const TableSettings& settings) {
    RecordReader reader(text, separator);
    reader.skipLines(settings.skipLines);
    return reader.sample();
}

/// The share of the digits that lie in cells which are values, or -1 if most rows lack the separator.
double separatorScore(const std::vector<Record>& sample, Separator separator) {
    double digits = 0;
    double readable = 0;
    std::size_t rowsWithValues = 0;
    std::size_t splitRows = 0;
    for (const Record* record : likelyDataRows(sample)) {
        const double before = readable;
        for (const std::string_view cell : record->cells) {
            digits += digitCount(cell);
            readable += isValueUnderEitherMark(cell) ? digitCount(cell) : 0;
        }
        rowsWithValues += readable > before;
        splitRows += readable > before && record->cellCount > 1;
    }
    return readable == 0 || (separator != Separator::Auto && 2 * splitRows <= rowsWithValues) ? -1 : readable / digits;
}

Separator bestSeparator(std::string_view text, const TableSettings& settings) {
    // Commas and spaces also occur inside cells, so a rarer mark that splits most rows is believed first.
    for (const Separator separator : {Separator::Tab, Separator::Semicolon, Separator::Bar}) {
        const std::vector<Record> sample = sampleOfText(text, separator, settings);
        const double score = separatorScore(sample, separator);
        if (score > 0.999 ||
            (score > 0 && score >= separatorScore(sampleOfText(text, Separator::Comma, settings), Separator::Comma) &&
             (separator != Separator::Tab ||
              score + 0.3 >= separatorScore(sampleOfText(text, Separator::Space, settings), Separator::Space))))
            return separator;
    }
    const auto score = [&](Separator separator) {
        return separatorScore(sampleOfText(text, separator, settings), separator);
    };
    const double comma = settings.decimal == DecimalMark::Comma ? -1 : score(Separator::Comma);
    const double space = score(Separator::Space);
    if (comma > 0 && comma + 0.02 >= space)
        return Separator::Comma;
    return space > 0 ? Separator::Space : Separator::Auto;
}

bool isAllDigits(std::string_view text) {
    return !text.empty() && digitCount(text) == double(text.size());
}

/// "12,5" on every line is two whole numbers or one with a decimal comma.
void settleLoneComma(TableDialect& dialect, const std::vector<Record>& sample) {
    const Record* above = nullptr;
    std::vector<const Record*> rows;
    for (const Record& record : sample) {
        if (!record.isComment && parseTableNumber(trimmedCell(record.text), DecimalMark::Comma))
            rows.push_back(&record);
        else if (!record.isComment && record.cells.size() > 1 && isValueUnderEitherMark(record.cells[0]))
            return;
        else if (rows.empty())
            above = &record;
    }
    if (rows.empty() || (above && above->cells.size() == 2 && !isSettingName(above->cells[0])))
        return;

    bool isDecimal = false;
    bool countsUp = true;
    const auto first = [&](std::size_t row) {
        return parseTableNumber(rows[row]->cell(0), DecimalMark::Point).value_or(0);
    };
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string_view second = rows[row]->cell(1);
        isDecimal |= !isAllDigits(second) || (second.size() > 1 && second.front() == '0') || rows[row]->cell(0) == "-0";
        countsUp &= row == 0 || (first(row) > first(row - 1) && first(row) - first(row - 1) == first(1) - first(0));
    }
    if (!isDecimal && countsUp)
        return;
    if (isDecimal || above)
        dialect.separator = Separator::Auto;
    if (!isDecimal)
        dialect.warnings.push_back(
            fmt::format("Line {}, {}, could be one number with a decimal comma or two columns. It was read as {}.",
                        rows[0]->line, quotedExcerpt(rows[0]->text),
                        above ? "one number; if not, set the separator (--separator comma)"
                              : "two columns; if not, set the decimal mark (--decimal comma)"));
}

DecimalMark bestDecimalMark(const InputFile& file, const std::vector<Record>& sample, Separator separator) {
    Index onlyPoint = 0;
    Index onlyComma = 0;
    std::optional<std::pair<Index, std::string_view>> doubtful;
    const auto weigh = [&](const Record& record) {
        for (const std::string_view cell : record.cells) {
            const Cell point = parseCell(cell, DecimalMark::Point);
            const Cell comma = parseCell(cell, DecimalMark::Comma);
            onlyPoint += point.isValue() && !comma.isValue();
            onlyComma += comma.isValue() && !point.isValue();
            if (point.kind == CellKind::Number && comma.kind == CellKind::Number &&
                cell.find(',') != std::string_view::npos)
                doubtful = {record.line, cell};
        }
    };
    for (const Record* record : likelyDataRows(sample))
        weigh(*record);
    if (onlyPoint + onlyComma == 0)
        std::for_each(sample.begin(), sample.end(), weigh);
    if (onlyPoint + onlyComma > 0 || !doubtful)
        return onlyComma > onlyPoint ? DecimalMark::Comma : DecimalMark::Point;
    // Semicolons are used where the comma is taken.
    if (separator == Separator::Semicolon)
        return DecimalMark::Comma;
    throw file.error(fmt::format("has {} on line {}, whose comma could mark decimals or thousands",
                                 quotedExcerpt(doubtful->second), doubtful->first),
                     "Set the decimal mark (--decimal comma, --decimal point).");
}

} // namespace

TableDialect detectDialect(const OpenRequest& request, std::string_view text) {
    const TableSettings& settings = request.settings.table;
    TableDialect dialect{settings.separator, settings.decimal};
    if (dialect.separator == Separator::Auto) {
        dialect.separator = bestSeparator(text, settings);
        if (dialect.separator == Separator::Comma && settings.decimal == DecimalMark::Auto)
            settleLoneComma(dialect, sampleOfText(text, Separator::Comma, settings));
    }
    if (dialect.decimal == DecimalMark::Auto)
        dialect.decimal =
            bestDecimalMark(request.file, sampleOfText(text, dialect.separator, settings), dialect.separator);
    return dialect;
}

} // namespace fftx
