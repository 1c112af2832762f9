#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/Table.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace fftx {
namespace {

bool isValueUnderEitherMark(std::string_view cell) {
    return parseCell(cell, DecimalMark::Point).isValue() || parseTableNumber(cell, DecimalMark::Comma) ||
           parseCell(cell, DecimalMark::Comma).isValue();
}

double digitCount(std::string_view text) {
    return double(std::count_if(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; }));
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

/// "12,5" on every line is two whole numbers or one with a decimal comma.
bool isLoneCommaDecimal(const InputFile& file, const std::vector<Record>& sample) {
    const Record* above = nullptr;
    std::vector<const Record*> rows;
    for (const Record& record : sample) {
        if (!record.isComment && parseTableNumber(trimmedCell(record.text), DecimalMark::Comma))
            rows.push_back(&record);
        else if (!record.isComment && record.cells.size() > 1 && isValueUnderEitherMark(record.cells[0]))
            return false;
        else if (rows.empty())
            above = &record;
    }
    const auto isOneCell = [](const Record* row) { return row->cells.size() == 1; };
    if (std::ranges::all_of(rows, isOneCell) || (above && above->cells.size() == 2 && !isSettingName(above->cells[0])))
        return false;

    std::set<std::string_view> firsts;
    std::set<std::string_view> longSeconds;
    bool countsUp = true;
    bool rises = rows.size() >= 8;
    bool hasFixedDigits = true;
    const auto first = [&](std::size_t row) {
        return parseTableNumber(rows[row]->cell(0), DecimalMark::Point).value_or(0);
    };
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string_view second = rows[row]->cell(1);
        if (!isAllDigits(second) || (second.size() > 1 && second.front() == '0') || rows[row]->cell(0) == "-0")
            return true;
        rises &= row == 0 || first(row) > first(row - 1);
        countsUp &= row == 0 || (first(row) > first(row - 1) && first(row) - first(row - 1) == first(1) - first(0));
        firsts.insert(rows[row]->cell(0));
        if (second.size() > 1)
            longSeconds.insert(second);
        hasFixedDigits &= second.size() == rows[0]->cell(1).size();
    }
    // Of so many fractions of a number that moves, a tenth would start with 0.
    if (countsUp || rises || (firsts.size() > 3 && longSeconds.size() >= 64))
        return false;
    if (above && above->cells.size() == 1 && hasFixedDigits)
        return true;
    throw AmbiguousFile(
        file.error(fmt::format("has {} on line {}, which could be one number with a decimal comma or two columns",
                               quotedExcerpt(rows[0]->text), rows[0]->line),
                   "Set the decimal mark or the separator (--decimal comma, --separator comma)."),
        {{"One column", {{"decimal", "comma"}}}, {"Two columns", {{"separator", "comma"}}}});
}

} // namespace

TableDialect detectDialect(const OpenRequest& request, std::string_view text) {
    const TableSettings& settings = request.settings.table;
    Separator separator = settings.separator;
    if (separator == Separator::Auto) {
        separator = bestSeparator(text, settings);
        if (separator == Separator::Comma && settings.decimal == DecimalMark::Auto &&
            isLoneCommaDecimal(request.file, sampleOfText(text, Separator::Comma, settings)))
            return {Separator::Auto, DecimalMark::Comma};
    }
    return {separator, detectDecimalMark(request, text, separator)};
}

} // namespace fftx
