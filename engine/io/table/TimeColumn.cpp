#include "core/Text.h"
#include "io/Channels.h"
#include "io/Units.h"
#include "io/table/Table.h"

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// How a column's neighbouring values compare, missing ones apart.
struct ColumnTrend {
    Index rises = 0;
    Index falls = 0;
    Index steps = 0;
    double smallest = std::numeric_limits<double>::infinity();
    double largest = -std::numeric_limits<double>::infinity();

    explicit ColumnTrend(const std::vector<double>& values) {
        double previous = noValue;
        for (const double value : values) {
            if (const double step = value - previous; !std::isnan(step)) {
                rises += step > 0;
                falls += step < 0;
                ++steps;
                smallest = std::min(smallest, step);
                largest = std::max(largest, step);
            }
            previous = std::isnan(value) ? previous : value;
        }
    }

    bool goesOneWay() const { return rises + falls > 0 && 10 * std::min(rises, falls) <= std::max(rises, falls); }
    bool risesEvenly() const { return steps >= 2 && rises == steps && largest - smallest <= 0.02 * largest; }
};

/// How sure it is that a column holds the times; 0 for not at all.
int timeLikelihood(const Table& table, std::size_t index, bool isFirst) {
    const TableColumn& column = table.columns[index];
    const ColumnTrend trend(column.values);
    const bool isNamed = isTimeName(column.name);
    if (column.kind == CellKind::Date || column.kind == CellKind::Clock)
        return 4;
    if (column.kind != CellKind::Number)
        return 0;
    // "T" is as often a temperature, which may drift one way.
    if (lowercase(column.name.substr(0, 2)) == "t" || lowercase(column.name).starts_with("t_"))
        return trend.goesOneWay() && (column.unit.empty() || unitFactor(column.unit, "s")) &&
                       (isFirst || trend.falls == 0)
                   ? 3
                   : 0;
    if (isNamed && trend.goesOneWay())
        return unitFactor(column.unit, "s") && column.unit != "year" ? 5 : 4;
    if (isNamed && isFirst)
        return 3;
    if (unitFactor(column.unit, "s") && trend.goesOneWay())
        return 3;
    if (countsRows(column) && (isFirst || !column.name.empty()))
        return 1;
    const bool alwaysRises = trend.rises == trend.steps && trend.steps >= 7;
    const bool mayBeTime = column.name.empty() || lowercase(column.name) == "x" || unitFactor(column.unit, "m");
    return isFirst && (trend.risesEvenly() || (alwaysRises && mayBeTime)) ? 2 : 0;
}

} // namespace

bool countsRows(const TableColumn& column) {
    constexpr auto names = nameList("", "#", "i", "id", "idx", "index", "k", "n", "no", "no.", "nr", "point", "row",
                                    "sample", "samples", "seq", "sequence", "unnamed: 0", "x");
    if (column.kind != CellKind::Number || !column.unit.empty() ||
        std::count(names.begin(), names.end(), lowercase(column.name)) == 0)
        return false;
    const ColumnTrend trend(column.values);
    return trend.steps >= 2 && trend.smallest == 1 && trend.largest == 1 &&
           (column.values[0] == 0 || column.values[0] == 1);
}

std::optional<std::size_t> findTimeColumn(const Table& table, const TableSettings& settings) {
    if (lowercase(settings.timeColumn) == "none")
        return std::nullopt;
    std::vector<std::string> labels;
    std::vector<std::size_t> filled;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        labels.push_back(table.label(column));
        if (table.columns[column].kind >= CellKind::Number)
            filled.push_back(column);
    }
    if (!settings.timeColumn.empty())
        return indexOfLabel(labels, settings.timeColumn, "column");
    if (filled.size() < 2)
        return std::nullopt;

    std::vector<bool> isWanted(labels.size());
    for (const std::string& name : settings.columns)
        isWanted[indexOfLabel(labels, name, "column")] = true;
    std::optional<std::size_t> best;
    int bestLikelihood = 0;
    for (const std::size_t column : filled) {
        const bool isFirst = column == filled[0] || (column == filled[1] && !table.columns[column].name.empty() &&
                                                     filled.size() > 2 && countsRows(table.columns[filled[0]]));
        if (const int likelihood = isWanted[column] ? 0 : timeLikelihood(table, column, isFirst);
            likelihood > bestLikelihood) {
            best = column;
            bestLikelihood = likelihood;
        }
    }
    return best;
}

} // namespace fftx
