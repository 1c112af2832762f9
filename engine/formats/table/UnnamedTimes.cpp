#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/Clock.h"
#include "formats/table/RowTimes.h"
#include "formats/table/TimeSteps.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

// With no heading, only its numbers tell a clock from a signal that drifts or ramps.
namespace fftx {
namespace {

/// By what share the pace changes slowly along the rows. 0 where it only scatters, as with jitter and pauses.
double changeOfPace(const std::vector<double>& values) {
    const std::size_t stride = std::max<std::size_t>(1, values.size() / 32);
    std::vector<double> paces;
    for (std::size_t row = stride; row < values.size(); row += stride)
        paces.push_back(values[row] - values[row - stride]);
    std::vector<double> sorted = paces;
    std::ranges::sort(sorted);
    const double slow = sorted[sorted.size() / 10];
    const double fast = sorted[sorted.size() - 1 - sorted.size() / 10];
    for (double& pace : paces)
        pace = std::clamp(pace, slow, fast);
    const auto count = double(paces.size());
    const double mean = std::accumulate(paces.begin(), paces.end(), 0.0) / count;
    double scatter = 0;
    double jumps = 0;
    for (std::size_t i = 0; i < paces.size(); ++i) {
        scatter += std::pow(paces[i] - mean, 2);
        jumps += i > 0 ? std::pow(paces[i] - paces[i - 1], 2) : 0;
    }
    // Von Neumann's ratio is near 2 for independent values, and less sure to be so for few.
    return jumps < std::min(0.9, count / 28) * scatter ? (fast - slow) / std::abs(mean) : 0;
}

/// Computed times repeat their step to the last digit, even where the rate is changed now and then.
bool repeatsItsSteps(const std::vector<double>& values) {
    std::size_t repeats = 0;
    for (std::size_t row = 2; row < values.size(); ++row) {
        const double step = values[row] - values[row - 1];
        repeats += std::abs(step - (values[row - 1] - values[row - 2])) < 1e-6 * step;
    }
    return 10 * repeats >= 9 * (values.size() - 2);
}

bool hasEvenSteps(const std::vector<double>& values) {
    if (3 * stepsNearUsual(values, 0.05) >= 2 * std::ssize(values))
        return true;
    if (std::ranges::adjacent_find(values, std::greater_equal()) != values.end())
        return false;
    const TimeSteps steps = measureTimeSteps(values, [](double) { return false; });
    return !steps.isUneven && steps.missingRows == 0;
}

bool signalsFollow(const Table& table, std::size_t column) {
    const std::vector<double>& stamps = table.columns[column].values;
    if (table.columns[column].valueCount < table.rows() || !std::ranges::is_sorted(stamps))
        return false;
    StampedRows rows{stamps};
    const Index count = std::min<Index>(table.rows(), StampedRows::mostRows);
    for (std::size_t other = 0; other < table.columns.size() && rows.columns.size() < 4; ++other) {
        // Another drift follows this one, whatever it is.
        const TableColumn& signal = table.columns[other];
        if (other != column && signal.kind == CellKind::Number && !ColumnTrend(signal.values).goesOneWay())
            rows.columns.emplace_back(signal.values.begin(), signal.values.begin() + count);
    }
    return stampsBeatEvenTimes(rows, usualRise(stamps));
}

/// Instruments run at steps and rates such as 4 ms, 250 Hz, 256 Hz and 44.1 kHz. A drift has any slope.
bool isRoundStep(double step, double tolerance) {
    const auto isRound = [&](double value) {
        const double digits = value / std::pow(10.0, std::floor(std::log10(value)));
        const auto isNear = [&](double round) { return std::abs(digits / round - 1) < tolerance; };
        return std::ranges::any_of(std::array{1., 1.2, 1.5, 2., 2.5, 3., 4., 4.41, 4.8, 5., 6., 8., 10.}, isNear) ||
               std::abs(std::remainder(std::log2(value), 1.0)) < tolerance;
    };
    return isRound(step) || isRound(1 / step);
}

/// A column's numbers, without the missing ones, and in order if they had none.
struct Ramp {
    std::vector<double> values;
    double lowest = 0;
    double highest = 0;

    explicit Ramp(const TableColumn& column) : values(column.values) {
        std::erase_if(values, [](double value) { return std::isnan(value); });
        if (!ColumnTrend(values).goesOneWay())
            std::ranges::sort(values);
        if (!values.empty()) {
            lowest = std::ranges::min(values);
            highest = std::ranges::max(values);
        }
    }

    double span() const { return highest - lowest; }
    double meanStep() const { return span() / double(values.size() - 1); }
    bool countsFrom1970() const { return lowest >= 9e8; }
    /// An oscilloscope may show only what led up to its trigger.
    bool startsNearZero() const { return lowest <= span() / 5 && (highest >= 0 || lowest > -1); }
    bool hasRoundStep() const {
        if (repeatsItsSteps(values))
            return isRoundStep(usualRise(values), 1e-4);
        // Coarse or jittered ends blur the mean.
        const ColumnTrend trend(values);
        return isRoundStep(meanStep(), 1e-4 + std::min((trend.largest - trend.smallest) / span(), 0.02));
    }
};

/// A later column that runs from 0 as a clock does, at another pace than `column`, which starts elsewhere.
std::optional<std::size_t> rivalClock(const Table& table, std::size_t column) {
    const Ramp own(table.columns[column]);
    if (!table.isUnnamed() || table.columns[column].kind != CellKind::Number || table.columns[column].isIndex ||
        own.values.size() < 8 || own.startsNearZero() || own.countsFrom1970())
        return std::nullopt;
    for (std::size_t other = column + 1; other < table.columns.size(); ++other) {
        const TableColumn& rival = table.columns[other];
        if (rival.kind != CellKind::Number || countsRows(rival) || !ColumnTrend(rival.values).risesEvenly())
            continue;
        const double decades = std::log10(Ramp(rival).meanStep() / own.meanStep());
        if (std::abs(std::remainder(decades, 3)) > 0.01 && !mayOnlyDrift(table, other))
            return other;
    }
    return std::nullopt;
}

} // namespace

bool mayOnlyDrift(const Table& table, std::size_t column) {
    if (!table.isUnnamed() || table.columns[column].kind != CellKind::Number || table.columns[column].isIndex ||
        secondsInUnit(table.columns[column].unit))
        return false;
    const Ramp ramp(table.columns[column]);
    const std::vector<double>& values = ramp.values;
    if (values.size() < 8 || ramp.countsFrom1970() || !(ramp.span() > 1e-200 && ramp.span() < 1e200))
        return false;
    // A clock counts from the record's start, or from long before. Temperatures and voltages lie between.
    const bool startsAsTimes = ramp.startsNearZero() || ramp.lowest >= 2000;
    const bool isFirst =
        std::none_of(table.columns.begin(), table.columns.begin() + Index(column), [&](const TableColumn& other) {
            return other.kind >= CellKind::Number && !other.isIndex && !(startsAsTimes && countsRows(other));
        });
    const bool hasStatedStep = std::abs(table.metadata.step.value_or(0) / usualRise(values) - 1) < 0.05;
    // No sensor rises so evenly, but a set point does. Its place in the table, or its start and step, tell them apart.
    const bool isPlacedAsTimes = isFirst || hasStatedStep || (ramp.startsNearZero() && ramp.hasRoundStep());
    if (repeatsItsSteps(values))
        return !isPlacedAsTimes && !signalsFollow(table, column);
    const double change = changeOfPace(values);
    const bool ticks = hasStatedStep || (isPlacedAsTimes && hasEvenSteps(values)) ||
                       (isFirst && startsAsTimes && std::ranges::is_sorted(values) && ramp.hasRoundStep());
    if (change <= 0.01 && ticks)
        return false;
    return change > (startsAsTimes ? 0.25 : 0.01) || !signalsFollow(table, column);
}

void askIfTimesOnlyDrift(const OpenRequest& request, const Table& table, std::size_t column) {
    const TableSettings& settings = request.settings.table;
    if (!settings.timeColumn.empty() || !settings.timeUnit.empty())
        return;
    const auto reading = [](const std::string& label, std::size_t times) {
        return Reading{label, {{"time-column", std::to_string(times)}}};
    };
    if (mayOnlyDrift(table, column))
        throw AmbiguousFile(
            request.file.error(
                fmt::format("has no headings, and {} rises, but not as surely as a clock: it may hold the "
                            "times, or a signal that drifts",
                            quotedExcerpt(table.label(column))),
                fmt::format("Say which (--time-column {}, --time-column none).", column)),
            {reading("Times", column), {"A signal", {{"time-column", "none"}}}});
    if (const std::optional<std::size_t> rival = rivalClock(table, column))
        throw AmbiguousFile(
            request.file.error(
                fmt::format("has no headings, and both {} and {} rise as times do", quotedExcerpt(table.label(column)),
                            quotedExcerpt(table.label(*rival))),
                fmt::format("Say which holds them (--time-column {}, --time-column {}).", column, *rival)),
            {reading(table.label(column), column), reading(table.label(*rival), *rival)});
}

} // namespace fftx
