#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/RowTimes.h"
#include "formats/table/ZeroSpelling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// Rows of numbers at either end of a table that describe it, and are no part of it.
namespace fftx {
namespace {

std::vector<const TableColumn*> columnsFilledIn(const Table& table, Index row) {
    std::vector<const TableColumn*> columns;
    for (const TableColumn& column : table.columns) {
        if (column.kind >= CellKind::Number && !std::isnan(column.values[row]))
            columns.push_back(&column);
    }
    return columns;
}

/// How far the value in a row is from the middle of its neighbours.
double bendAt(const TableColumn& column, Index row) {
    return std::abs(column.values[row - 1] - 2 * column.values[row] + column.values[row + 1]);
}

/// A clock or a counter runs on through the rows around `row`.
bool ticksThrough(const Table& table, Index row) {
    return std::ranges::any_of(columnsFilledIn(table, row), [&](const TableColumn* column) {
        const double step = std::abs(column->values[row] - column->values[row - 1]);
        return bendAt(*column, row) < 0.01 * step && (column == &table.columns.front() || isTimeName(column->name));
    });
}

/// BIOPAC puts each channel's length under its name.
bool startsWithLengths(const Table& table) {
    const auto length = double(table.rows() - 1);
    const auto columns = columnsFilledIn(table, 0);
    const auto isCount = [&](const TableColumn* column) {
        return column->values[0] >= 16 && column->values[0] <= length && areWhole({column->values[0]});
    };
    const auto standsOut = [&](const TableColumn* column) {
        return column->values[0] == length &&
               std::none_of(column->values.begin() + 1, column->values.begin() + 16,
                            [&](double value) { return std::abs(value / length - 1) < 0.2; });
    };
    return table.hasNames && std::ranges::all_of(columns, isCount) && std::ranges::any_of(columns, standsOut);
}

/// How far a recursion that fits the other rows, run backwards, misses the first row and, at most, those others.
std::pair<double, double> missesOfRecursion(const std::vector<double>& values) {
    const std::size_t end = std::min<std::size_t>(values.size() - 3, 1000);
    const auto rise = [&](std::size_t row) { return values[row] - values[row + 1]; };
    double fit = 0;
    double power = 0;
    for (std::size_t row = 1; row < end; ++row) {
        fit += (rise(row) + rise(row + 2)) * rise(row + 1);
        power += rise(row + 1) * rise(row + 1);
    }
    const auto miss = [&](std::size_t row) {
        return std::abs(rise(row) + rise(row + 2) - fit / power * rise(row + 1));
    };
    double most = 0;
    for (std::size_t row = 1; row < end; ++row)
        most = std::max(most, miss(row));
    return {miss(0), most};
}

/// How the first row sits with those below it. One column is enough to make it stand out.
struct FirstRowFit {
    bool numbersColumns = true;
    bool towers = false;
    bool standsOut = false;
    /// The others follow a recursion roughly, or but for their rounding.
    bool isSmooth = true;
    bool isNoiseless = true;
    bool hasOnlyCounts = true;
    /// How likely such signals are to start with these numbers.
    double chance = 1;

    /// Unset unless the row holds whole numbers.
    static std::optional<FirstRowFit> of(const Table& table) {
        FirstRowFit fit{.towers = table.columns.size() > 1};
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            const TableColumn& column = table.columns[index];
            const std::vector<double>& values = column.values;
            if (column.kind != CellKind::Number || !areWhole({values[0]}))
                return std::nullopt;
            const auto [lowest, highest] = std::minmax_element(values.begin() + 1, values.end());
            const double range = *highest - *lowest;
            const auto [first, most] = missesOfRecursion(values);
            const bool areCounts = areWhole(values);
            fit.hasOnlyCounts &= areCounts;
            const bool leadsBack = most < 0.1 * range && first <= std::max(most, 1.0);
            const auto repeats = double(std::count(values.begin() + 1, values.end(), values[0]));
            // A signal that starts at 0 leads back to a heading 0 as well.
            fit.chance *= !leadsBack ? repeats / double(values.size() - 1) : values[1] == values[0] ? 0.5 : 1;
            fit.numbersColumns &= column.firstValue == std::to_string(index);
            fit.towers &= !areCounts && values[0] > *highest + 10 * range &&
                          (index == 0 || values[0] > table.columns[index - 1].values[0]);
            // Counts jump as they like within their range.
            fit.standsOut |=
                areCounts ? range > 0 && values[0] < *lowest - 2 * range : first > 1.5 * most + 1e-3 * range;
            fit.isSmooth &= most < 0.1 * range;
            fit.isNoiseless &= most < 2e-3 * range;
        }
        return fit;
    }
};

/// Records are taken in hundreds of samples, or in powers of two.
bool isRoundLength(Index rows) {
    return rows % 100 == 0 || rows % 64 == 0;
}

enum class FirstRow { Sample, Doubtful, Heading };

/// pandas heads unnamed columns "0" or "0,1", and spectrometers by their wavelengths. A signal may start so too, but
/// then the row is spelt like the others, or they continue from it.
FirstRow judgeFirstRow(const Table& table) {
    if (table.hasNames || table.lines.front() != 1)
        return FirstRow::Sample;
    const std::optional<FirstRowFit> fit = FirstRowFit::of(table);
    const bool ticks = ticksThrough(table, 1);
    if (!fit || !fit->numbersColumns)
        return fit && fit->towers && !ticks ? FirstRow::Heading : FirstRow::Sample;
    const ZeroSpelling zero = spellingOfZero(std::span(table.leadingCells).subspan(1));
    const bool isLone = table.columns.size() == 1;
    // Times that start one step after 0 run on through a heading too.
    if (ticks && (isLone || zero == ZeroSpelling::Bare))
        return FirstRow::Sample;
    if (ticks && zero == ZeroSpelling::Pointed)
        return fit->standsOut ? FirstRow::Heading : FirstRow::Doubtful;
    if (ticks)
        return fit->standsOut ? FirstRow::Doubtful : FirstRow::Sample;
    if (fit->standsOut && !isLone)
        return FirstRow::Heading;
    if (fit->hasOnlyCounts && zero != ZeroSpelling::Pointed) {
        const double leastChance = isRoundLength(table.rows() - 1) ? 1 : isRoundLength(table.rows()) ? 0.02 : 0.2;
        return fit->chance >= leastChance && !fit->standsOut ? FirstRow::Sample : FirstRow::Doubtful;
    }
    if (table.columns.size() > 2)
        return FirstRow::Heading;
    // MATLAB shows a bare 0 among fixed decimals.
    const bool continues = fit->isNoiseless && !fit->standsOut;
    if (zero == ZeroSpelling::Pointed)
        return continues && table.columns.front().values[1] != 0 ? FirstRow::Sample : FirstRow::Heading;
    if (continues || (zero == ZeroSpelling::Bare && !fit->standsOut))
        return FirstRow::Sample;
    // Noise does not start at exactly 0, but a random walk does. A sheet keeps no spelling.
    const bool isPython = zero == ZeroSpelling::LikelyPointed && !table.metadata.isSheet;
    if (isPython && (fit->standsOut || !fit->isSmooth))
        return FirstRow::Heading;
    const bool isLikely = fit->isSmooth && !fit->standsOut && !isPython && !isRoundLength(table.rows() - 1);
    return isLikely ? FirstRow::Sample : FirstRow::Doubtful;
}

bool startsWithHeading(const OpenRequest& request, Table& table) {
    const TableSettings& settings = request.settings.table;
    const bool isLone = table.columns.size() == 1;
    // "No time column" is also the answer to a question about a column under "0,1".
    const bool numbersSeveral = !isLone && table.columns.front().firstValue == "0";
    if (!numbersSeveral && lowercase(settings.timeColumn) == "none")
        return false;
    const FirstRow first = judgeFirstRow(table);
    if (first == FirstRow::Doubtful && (isLone || settings.repeatedTimes != RepeatedTimes::Merge)) {
        const SettingTexts keeping{isLone ? std::pair("time-column", "none") : std::pair("repeated-times", "merge")};
        throw AmbiguousFile(
            request.file.error(fmt::format("starts with {}, which may be a sample or the heading that pandas writes",
                                           isLone ? "0" : "the numbers of its columns"),
                               fmt::format("Pass over it (--skip-lines 1), or keep it (--{} {}).", keeping[0].first,
                                           keeping[0].second)),
            {{"A heading", {{"skip-lines", "1"}}}, {"A sample", keeping}});
    }
    if (first == FirstRow::Heading)
        table.warnings.push_back(fmt::format(
            "Line 1 only numbers the columns, so it was taken as a heading. To keep it, {}.",
            numbersSeveral ? "read a matrix (--table-layout matrix)" : "use no time column (--time-column none)"));
    return first == FirstRow::Heading;
}

bool holdsTotals(const Table& table, Index row) {
    bool standsOut = false;
    for (const TableColumn* column : columnsFilledIn(table, row)) {
        double sum = 0;
        double largest = 0;
        for (const double value : std::span(column->values).first(row)) {
            sum += std::isnan(value) ? 0 : value;
            largest = std::max(largest, std::abs(value));
        }
        standsOut |= std::abs(sum) > 3 * largest && std::abs(column->values[row] / sum - 1) < 1e-3;
    }
    return standsOut;
}

/// The first of the last few rows, if they are sums or stand apart below the table's only blank line; else the end.
Index startOfSummary(const Table& table) {
    const Index rows = table.rows();
    const auto gap = std::ranges::adjacent_find(table.lines, [](Index a, Index b) { return b > a + 1; });
    const Index apart = gap - table.lines.begin() + 1;
    if (apart < rows && apart + 8 >= rows && apart >= 8 * (rows - apart) && !ticksThrough(table, apart - 1))
        return apart;
    Index end = rows;
    if (holdsTotals(table, rows - 1)) {
        for (--end; end > rows - 8 && columnsFilledIn(table, end - 1).empty();)
            --end;
    }
    return end;
}

} // namespace

void dropRowsThatAreNoSamples(const OpenRequest& request, Table& table) {
    if (table.rows() <= 16 || request.settings.table.layout == TableLayout::Matrix)
        return;
    const Index end = startOfSummary(table);
    if (end < table.rows()) {
        table.warnings.push_back(fmt::format(
            "The numbers from line {} on seem to sum up the table, and were passed over.", table.lines[end]));
        table.keepRows(0, end);
    }
    if (table.rows() > 16 && (startsWithHeading(request, table) || startsWithLengths(table)))
        table.keepRows(1, table.rows());
}

} // namespace fftx
