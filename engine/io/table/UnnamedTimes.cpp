#include "core/Text.h"
#include "io/AmbiguousFile.h"
#include "io/table/Clock.h"
#include "io/table/RowTimes.h"
#include "io/table/TimeSteps.h"

#include <fmt/format.h>

#include <algorithm>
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

} // namespace

bool mayOnlyDrift(const Table& table, std::size_t column) {
    if (table.hasNames || table.columns[column].kind != CellKind::Number || secondsInUnit(table.columns[column].unit))
        return false;
    std::vector<double> values = table.columns[column].values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.size() < 8)
        return false;
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double span = highest - lowest;
    const bool countsFrom1970 = lowest >= 9e8;
    if (countsFrom1970 || !(span > 1e-200 && span < 1e200) || repeatsItsSteps(values))
        return false;
    const double change = changeOfPace(values);
    // A clock counts from the record's start, or from long before. Temperatures, voltages and pressures lie between.
    if ((lowest <= span / 5 && highest >= 0) || lowest >= 2000)
        return change > 0.25 || (change > 0.01 && !signalsFollow(table, column));
    const bool hasStatedStep = std::abs(table.metadata.step.value_or(0) / usualRise(values) - 1) < 0.05;
    return change > 0.01 || !(hasStatedStep || hasEvenSteps(values) || signalsFollow(table, column));
}

void askIfTimesOnlyDrift(const OpenRequest& request, const Table& table, std::size_t column) {
    const TableSettings& settings = request.settings.table;
    if (!settings.timeColumn.empty() || !settings.timeUnit.empty() || !mayOnlyDrift(table, column))
        return;
    throw AmbiguousFile(
        request.file.error(fmt::format("has no headings, and {} rises, but not as surely as a clock: it may hold the "
                                       "times, or a signal that drifts",
                                       quotedExcerpt(table.label(column))),
                           fmt::format("Say which (--time-column {}, --time-column none).", column)),
        {{"Times", {{"time-column", std::to_string(column)}}}, {"A signal", {{"time-column", "none"}}}});
}

} // namespace fftx
