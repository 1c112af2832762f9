#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/Channels.h"
#include "formats/table/RowTimes.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// "T" and "T (inside)" are as often temperatures, which may drift one way.
bool mayNameTemperature(const std::string& name) {
    return lowercase(name.substr(0, 1)) == "t" &&
           (name.size() == 1 || std::string_view("_ .-([").find(name[1]) != std::string_view::npos);
}

/// Most steps forward are within `tolerance` of the usual one, as a clock's are despite lost rows or a restart.
bool ticksLikeClock(const std::vector<double>& values, const ColumnTrend& trend, double tolerance) {
    if (trend.rises < 15 || 10 * trend.rises < trend.steps || trend.falls > 1 + trend.steps / 50)
        return false;
    // Counts that stall or wrap are a signal's, or a packet counter's.
    return 5 * stepsNearUsual(values, tolerance) >= 4 * trend.rises &&
           (trend.rises == trend.steps || usualRise(values) != 1);
}

/// What a column with no heading does that a clock would, although rows come late or twice and stamps are coarse.
bool risesAsStamps(const Table& table, const TableColumn& column, const ColumnTrend& trend, bool isFirst) {
    const std::vector<double>& values = column.values;
    if (!column.name.empty() || trend.rises < 4)
        return false;
    const bool seldomFalls = trend.falls <= 1 + trend.rises / 10;
    if (values.front() >= 9e8)
        return seldomFalls && (isFirst || 5 * stepsNearUsual(values, 0.3) >= 4 * trend.rises);
    if (!isFirst)
        return false;
    if (table.columns.front().isIndex && !trend.goesOneWay()) {
        std::vector<double> sorted = values;
        std::erase_if(sorted, [](double value) { return std::isnan(value); });
        std::ranges::sort(sorted);
        return ColumnTrend(sorted).risesEvenly();
    }
    if (10 * trend.rises >= 9 * trend.steps)
        return trend.rises >= 15 && trend.falls <= 1 + trend.steps / 50 && (trend.falls == 0 || usualRise(values) != 1);
    // Whole stairs may number trials.
    return trend.falls == 0 && !areWhole(values) &&
           (trend.rises >= 16 || std::abs(values.front()) <= usualRise(values));
}

/// How sure it is that a column holds the times; 0 for not at all.
int timeLikelihood(const Table& table, std::size_t index, bool isFirst) {
    const TableColumn& column = table.columns[index];
    const ColumnTrend trend(column.values);
    const bool isNamed = isTimeName(column.name) || lowercase(column.unit).starts_with("yyyy");
    if (column.kind == CellKind::Date || column.kind == CellKind::Clock) {
        const bool hasClock = index + 1 < table.columns.size() && table.columns[index + 1].kind == CellKind::Clock;
        return trend.rises + trend.falls > 0 || hasClock ? 4 : 1;
    }
    if (column.kind != CellKind::Number)
        return 0;
    if (column.isIndex)
        return 1;
    if (isNamed && isCounterName(column.name) && column.unit.empty() && trend.goesOneWay() && areWhole(column.values))
        return 1;
    if (mayNameTemperature(column.name) && column.name.front() == 'T' && column.unit.empty())
        return (isFirst || trend.falls == 0) && (trend.risesEvenly() || ticksLikeClock(column.values, trend, 0.2)) ? 2
                                                                                                                   : 0;
    if (mayNameTemperature(column.name))
        return trend.goesOneWay() && (column.unit.empty() || secondsInUnit(column.unit)) &&
                       (isFirst || trend.falls == 0)
                   ? 3
                   : 0;
    if (isNamed && trend.goesOneWay() && unitFactor(column.unit, "s"))
        return column.unit == "year" ? 4 : 5;
    // Small whole numbers leave their unit in doubt, which another clock may not.
    if (isNamed && trend.goesOneWay())
        return column.values.front() < 1e7 && areWhole(column.values) ? 3 : 4;
    if (isNamed && (isFirst || table.columns.front().isIndex || isJulianDayName(column.name)))
        return 3;
    if (unitFactor(column.unit, "s") && trend.goesOneWay())
        return 3;
    if (trend.rises > 0 && trend.falls == 0 && column.unit.empty() && (isFirst || mentionsTime(column.name)) &&
        !timeUnitInName(column.name).empty())
        return 3;
    if (mentionsTime(column.name) && trend.goesOneWay() && 2 * trend.rises > trend.steps)
        return isFirst ? 3 : 2;
    if (countsRows(column) && (isFirst || !column.name.empty()))
        return 1;
    const bool alwaysRises = trend.rises == trend.steps && trend.steps >= 7;
    const bool hasThreeComponents =
        std::ranges::any_of(table.columns, [](const TableColumn& other) { return lowercase(other.name) == "z"; });
    const bool mayBeTime = column.name.empty() || (lowercase(column.name) == "x" && !hasThreeComponents) ||
                           unitFactor(column.unit, "m") || isAbscissa(table, index);
    if (risesAsStamps(table, column, trend, isFirst))
        return 2;
    if (isFirst)
        return trend.risesEvenly() || (mayBeTime && (alwaysRises || ticksLikeClock(column.values, trend, 0.02))) ? 2
                                                                                                                 : 0;
    const bool leavesValues = table.columns.size() > 2 || !countsRows(table.columns.front());
    return column.name.empty() && leavesValues && alwaysRises && !countsRows(column) &&
                   ticksLikeClock(column.values, trend, 0.3)
               ? 2
               : 0;
}

/// A wall clock leaps when it is set. The time since start-up does not, so it tells that from a pause.
std::optional<std::size_t> steadierClock(const Table& table, std::size_t column) {
    static const QRegularExpression name("uptime|monotonic|millis$|micros$|perf_?counter",
                                         QRegularExpression::CaseInsensitiveOption);
    const auto leaps = [](const TableColumn& clock) {
        const ColumnTrend trend(clock.values);
        return trend.falls > 0 || (trend.rises == trend.steps && trend.largest > 3 * usualRise(clock.values));
    };
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const TableColumn& other = table.columns[index];
        if (other.kind == CellKind::Number && name.match(QString::fromStdString(other.name)).hasMatch() &&
            ColumnTrend(other.values).rises + 1 == table.rows() && !leaps(other))
            return leaps(table.columns[column]) ? std::optional(index) : std::nullopt;
    }
    return std::nullopt;
}

/// From a column of seconds, back to that of the hours or the date that it adds to.
std::size_t coarsestClockPart(const Table& table, std::size_t column) {
    for (; column > 0; --column) {
        const TableColumn& before = table.columns[column - 1];
        const double size = clockPartSize(table.columns[column]);
        const ColumnTrend trend(before.values);
        const bool isCoarser = before.kind == CellKind::Date ? size == 3600
                                                             : size > 0 && areWhole(before.values) &&
                                                                   clockPartSize(before) == (size < 1 ? 1 : 60 * size);
        if (!isCoarser || !trend.oftenStalls() || trend.falls > 1 + trend.rises / 10)
            break;
    }
    return column;
}

} // namespace

ColumnTrend::ColumnTrend(const std::vector<double>& values) {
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

bool onlyCounts(const TableColumn& column, bool besideTimes) {
    if (column.kind != CellKind::Number || column.values.size() < 16 ||
        (!column.unit.empty() && !unitFactor(column.unit, "s")))
        return false;
    const ColumnTrend trend(column.values);
    if (trend.rises < 2 || !trend.goesOneWay())
        return false;
    if (besideTimes && mentionsTime(column.name) && !mayNameTemperature(column.name))
        return 100 * trend.falls <= trend.rises;
    return areWhole(column.values) && isCounterName(column.name) &&
           5 * stepsNearUsual(column.values, 0) >= 4 * trend.steps;
}

double clockPartSize(const TableColumn& column) {
    const std::string named = timeUnitInName(column.name);
    const double size = unitFactor(named.empty() ? column.unit : named, "s").value_or(0);
    const double count = size < 1 ? 1 / size : size < 3600 ? 60 : 24;
    const auto isBeyond = [&](double value) { return value < 0 || value > count; };
    return column.kind == CellKind::Number && size > 0 && size <= 3600 && std::ranges::none_of(column.values, isBeyond)
               ? size
               : 0;
}

bool isAbscissa(const Table& table, std::size_t column) {
    const std::string& name = table.columns[column].name;
    const std::string next = column + 1 < table.columns.size() ? table.columns[column + 1].name : "";
    if (name == "X")
        return next.starts_with("CH") && hasDigit(next);
    return name.ends_with(" X") && name.find_first_of("/(") != std::string::npos &&
           next == name.substr(0, name.size() - 1) + "Y";
}

double usualRise(const std::vector<double>& values) {
    std::vector<double> rises;
    for (std::size_t row = 1; row < values.size(); ++row) {
        if (values[row] > values[row - 1])
            rises.push_back(values[row] - values[row - 1]);
    }
    if (rises.empty())
        return 0;
    const auto middle = rises.begin() + (std::ssize(rises) - 1) / 2;
    std::ranges::nth_element(rises, middle);
    return *middle;
}

Index stepsNearUsual(const std::vector<double>& values, double tolerance) {
    const double usual = usualRise(values);
    Index near = 0;
    for (std::size_t row = 1; row < values.size(); ++row)
        near += std::abs(values[row] - values[row - 1] - usual) <= tolerance * usual;
    return near;
}

bool areWhole(const std::vector<double>& values, double scale) {
    return std::ranges::none_of(values, [&](double value) {
        return std::abs(value * scale - std::round(value * scale)) > 1e-14 * std::abs(value * scale);
    });
}

bool startsBlock(const Table& table, std::size_t column, std::size_t timeColumn) {
    // pandas makes the second "Time" "Time.1".
    const auto stem = [&](std::size_t index) {
        const std::string& name = table.columns[index].name;
        return isAbscissa(table, index) ? "time"
                                        : lowercase(name.substr(0, name.find_last_not_of("0123456789 ._") + 1));
    };
    const TableColumn& own = table.columns[column];
    if (column <= timeColumn + 1 || column + 1 == table.columns.size() || own.kind != table.columns[timeColumn].kind ||
        stem(column) != stem(timeColumn))
        return false;
    return own.values == table.columns[timeColumn].values ||
           ((isTimeName(stem(column)) || table.columns[column - 1].isSettings) && ColumnTrend(own.values).falls == 0 &&
            ColumnTrend(own.values).rises > 0);
}

std::vector<std::size_t> columnsLikeTime(const Table& table, std::size_t timeColumn) {
    constexpr auto counters = nameList("index", "record", "row", "sample", "seq", "sequence", "scan");
    std::vector<std::size_t> columns;
    for (std::size_t other = 0; other < table.columns.size(); ++other) {
        const TableColumn& column = table.columns[other];
        const std::string name = lowercase(column.name);
        const bool isNamedSo =
            (name.size() > 3 && isTimeName(name) && (!mayNameTemperature(name) || unitFactor(column.unit, "s"))) ||
            isJulianDayName(name) || name.ends_with("date") || name.ends_with("timestamp") ||
            (std::ranges::count(counters, name) > 0 && areWhole(column.values));
        const bool restates = isNamedSo
                                  ? ColumnTrend(column.values).falls == 0 || ColumnTrend(column.values).goesOneWay()
                                  : column.values == table.columns[timeColumn].values && isTimeName(name);
        // pandas keeps the old numbers of rows that were sorted or picked.
        const bool isIndex = countsRows(column) || (table.hasNames && (name.empty() || name == "unnamed: 0") &&
                                                    areWhole(column.values) && (other == 0 || !table.isUnnamed()));
        if (other != timeColumn &&
            (restates || startsBlock(table, other, timeColumn) || (other < timeColumn && isIndex)))
            columns.push_back(other);
    }
    return columns;
}

bool countsRows(const TableColumn& column) {
    constexpr auto names = nameList("", "#", "i", "id", "idx", "index", "k", "n", "no", "no.", "nr", "point", "row",
                                    "sample", "samples", "seq", "sequence", "unnamed: 0", "x");
    if (column.kind != CellKind::Number || !column.unit.empty() ||
        std::count(names.begin(), names.end(), lowercase(column.name)) == 0)
        return false;
    const ColumnTrend trend(column.values);
    return trend.steps >= 2 && trend.smallest == 1 && trend.largest == 1 &&
           (column.values[0] == 0 || column.values[0] == 1 || column.isIndex);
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
    Index bestTurns = 0;
    for (const std::size_t column : filled) {
        const TableColumn& first = table.columns[filled[0]];
        const bool followsCounter = column == filled[1] && filled.size() > 2 &&
                                    (first.isIndex || (!table.columns[column].name.empty() && countsRows(first)));
        const bool isFirst = column == filled[0] || followsCounter;
        const int likelihood = isWanted[column] ? 0 : timeLikelihood(table, column, isFirst);
        // Of two clocks, one may be printed too coarsely to tell the rows apart.
        const auto isFiner = [&](const TableColumn& own) {
            const ColumnTrend trend(own.values);
            return own.kind != CellKind::Clock && trend.falls == 0 && trend.rises > 2 * bestTurns;
        };
        const bool isSurer =
            likelihood == 2 && bestLikelihood == 2 && mayOnlyDrift(table, *best) && !mayOnlyDrift(table, column);
        if (likelihood > bestLikelihood || isSurer || (likelihood >= 4 && isFiner(table.columns[column]))) {
            best = column;
            bestLikelihood = likelihood;
            const ColumnTrend trend(table.columns[column].values);
            const bool hasClock =
                column + 1 < table.columns.size() && table.columns[column + 1].kind == CellKind::Clock;
            bestTurns = hasClock ? trend.steps : trend.rises + trend.falls;
        }
    }
    return best ? steadierClock(table, *best).value_or(coarsestClockPart(table, *best)) : best;
}

} // namespace fftx
