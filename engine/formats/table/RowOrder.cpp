#include "formats/table/RowOrder.h"

#include "formats/table/Dates.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {

RowOrder::RowOrder(const OpenRequest& request, const Table& table, RowTimes& time,
                   const std::vector<std::size_t>& columns)
    : m_request(request), m_table(table), m_time(time), m_times(time.times), m_columns(columns) {
    fillMissingTimes(request, table, time);
    listRows();
    refuseSignalAsTime();
    undoSummerTime();
}

std::vector<Index> RowOrder::takeAsOneRun() {
    sortRows();
    dropRepeatedStamps();
    dropRowsBetweenSamples();
    if (std::ssize(m_rows) == m_table.rows() && std::ranges::is_sorted(m_rows))
        return {};
    m_times = timesOf(m_rows);
    return std::move(m_rows);
}

std::vector<double> RowOrder::timesOf(const std::vector<Index>& rows) const {
    std::vector<double> times(rows.size());
    std::ranges::transform(rows, times.begin(), [&](Index row) { return m_times[row]; });
    return times;
}

void RowOrder::listRows() {
    Index rises = 0;
    Index falls = 0;
    for (std::size_t row = 1; row < m_times.size(); ++row) {
        rises += m_times[row] > m_times[row - 1];
        falls += m_times[row] < m_times[row - 1];
    }
    m_rows.resize(m_times.size());
    std::iota(m_rows.begin(), m_rows.end(), 0);
    if (falls > 4 * rises) {
        std::ranges::reverse(m_rows);
        m_time.facts.push_back({"Rows", "reversed, as the latest came first"});
    }
}

/// Rows in no order seldom fall twice running, and a wave does so for half of its length.
void RowOrder::refuseSignalAsTime() const {
    Index rising = 0;
    Index falling = 0;
    for (std::size_t row = 2; row < m_times.size(); ++row) {
        rising += m_times[row] > m_times[row - 1] && m_times[row - 1] > m_times[row - 2];
        falling += m_times[row] < m_times[row - 1] && m_times[row - 1] < m_times[row - 2];
    }
    if (m_request.settings.table.timeColumn.empty() && m_times.size() >= 64 &&
        10 * std::min(rising, falling) > 3 * std::ssize(m_times))
        throw timeRefusal(m_request, m_table, m_time.columns.front(), "rises and falls as a signal does");
}

/// Where a few stamps come twice among even ones, the second row is one too many. Stamps of a second or so may just
/// be coarse, unless the whole row is repeated.
void RowOrder::dropRepeatedStamps() {
    const auto stepTo = [&](std::size_t i) { return m_times[m_rows[i]] - m_times[m_rows[i - 1]]; };
    std::vector<std::size_t> repeats;
    for (std::size_t i = 1; i < m_rows.size(); ++i) {
        if (stepTo(i) == 0)
            repeats.push_back(i);
    }
    if (repeats.empty() || repeats.size() > (m_rows.size() + 34) / 50)
        return;
    const double step = usualRise(timesOf(m_rows));
    const auto isUsual = [&](std::size_t i) {
        return i == 0 || i == m_rows.size() || std::abs(stepTo(i) / step - 1) < 0.01;
    };
    const auto isExtra = [&](std::size_t i) {
        const auto differs = [&](std::size_t column) {
            const std::vector<double>& values = m_table.columns[column].values;
            return std::abs(values[m_rows[i]] - values[m_rows[i - 1]]) > 0;
        };
        return isUsual(i - 1) && isUsual(i + 1) &&
               (step >= 60 || m_time.axis.unit != "s" || std::ranges::none_of(m_columns, differs));
    };
    if (!std::ranges::all_of(repeats, isExtra))
        return;
    m_time.warnings.push_back(fmt::format(
        "Line {} has the same time as the row before it, and was left out{}.", m_table.lines[m_rows[repeats.front()]],
        repeats.size() > 1 ? fmt::format(" (and {} more like it)", repeats.size() - 1) : ""));
    for (const std::size_t i : repeats)
        m_rows[i] = -1;
    std::erase(m_rows, -1);
}

/// A log in local time that repeats an hour early on a Sunday also skips one in spring.
void RowOrder::undoSummerTime() {
    if (!m_time.isDated || std::ranges::adjacent_find(m_times, std::greater_equal()) == m_times.end())
        return;
    std::vector<double> times = timesOf(m_rows);
    const double step = usualRise(times);
    // An hourly log has one stamp twice each year.
    const ColumnTrend trend(times);
    const bool isHourly = step == 3600 && trend.steps - trend.rises <= 1 + trend.steps / 8000;
    double shift = 0;
    bool wentBack = false;
    for (std::size_t i = 1; i < times.size(); ++i) {
        const double now = m_times[m_rows[i]];
        const double leap = now - m_times[m_rows[i - 1]] - step;
        const bool isSundayNight = std::fmod(m_time.base + now + 4 * secondsPerDay, 7 * secondsPerDay) < 4.5 * 3600;
        if (isSundayNight && (step <= 1800 || isHourly) && std::abs(std::abs(leap) - 3600) <= step / 2 + 1) {
            shift -= std::copysign(3600, leap);
            wentBack |= leap < 0;
        }
        times[i] += shift;
    }
    if (!wentBack || !std::ranges::is_sorted(times))
        return;
    for (std::size_t i = 0; i < times.size(); ++i)
        m_times[m_rows[i]] = times[i];
    m_time.facts.push_back({"Summer time", "the changes of the clock were undone"});
}

void RowOrder::closeLeaps(const std::vector<std::size_t>& restarts) {
    const double step = usualRise(timesOf(m_rows));
    double shift = 0;
    for (std::size_t i = restarts.front(); i < m_rows.size(); ++i) {
        if (std::ranges::binary_search(restarts, i))
            shift = m_times[m_rows[i - 1]] + step - m_times[m_rows[i]];
        m_times[m_rows[i]] += shift;
    }
    if (!std::ranges::all_of(m_times, [](double time) { return std::isfinite(time); }))
        throw timeRefusal(m_request, m_table, m_time.columns.front(), "spans an impossible range");
}

void RowOrder::joinRuns(const std::vector<std::size_t>& restarts) {
    closeLeaps(restarts);
    m_time.facts.push_back({"Runs", fmt::format("{}, joined end to end", restarts.size() + 1)});
}

/// A clock that is set back runs evenly up to the leap and on from it. Rows out of place leave a gap on one side.
void RowOrder::undoCorrections() {
    const std::vector<double> times = timesOf(m_rows);
    const double step = usualRise(times);
    const auto isUsual = [&](std::size_t i) { return std::abs((times[i] - times[i - 1]) / step - 1) < 0.4; };
    std::vector<std::size_t> leaps;
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (times[i] >= times[i - 1])
            continue;
        const auto back = std::size_t(std::min((times[i - 1] - times[i]) / step + 1.5, double(times.size())));
        const std::size_t reach = back + 4;
        if (i <= reach || i + reach >= times.size())
            return;
        for (std::size_t near = i - reach; near <= i + reach; ++near) {
            if (near != i && !isUsual(near))
                return;
        }
        const auto isSentAgain = [&](std::size_t column) {
            return m_table.columns[column].values[m_rows[i]] == m_table.columns[column].values[m_rows[i - back]];
        };
        if (std::ranges::all_of(m_columns, isSentAgain))
            return;
        leaps.push_back(i);
    }
    if (leaps.empty())
        return;
    m_time.warnings.push_back(
        fmt::format("The clock is set back on line {}, so the later times were moved to follow on.",
                    m_table.lines[m_rows[leaps.front()]]));
    closeLeaps(leaps);
}

void RowOrder::sortRows() {
    if (!std::ranges::is_sorted(m_rows, {}, [&](Index row) { return m_times[row]; }))
        undoCorrections();
    const auto timeOf = [&](Index row) { return m_times[row]; };
    const auto fall = std::ranges::is_sorted_until(m_rows, {}, timeOf);
    if (fall == m_rows.end())
        return;
    m_time.warnings.push_back(
        fmt::format("Time goes backwards on line {}, so the rows were sorted. To keep their order, use no time column "
                    "(--time-column none).",
                    m_table.lines[*fall]));
    std::ranges::stable_sort(m_rows, {}, timeOf);
}

/// A slow sensor that is read alone has its own rate.
void RowOrder::dropRowsBetweenSamples() {
    const auto isSlow = [&](std::size_t column) {
        return 2 * m_table.columns[column].valueCount <= m_table.rows() + 1;
    };
    if (!std::ranges::all_of(m_columns, isSlow))
        return;
    std::vector<Index> filled;
    std::ranges::copy_if(m_rows, std::back_inserter(filled), [&](Index row) {
        return std::ranges::any_of(
            m_columns, [&](std::size_t column) { return !std::isnan(m_table.columns[column].values[row]); });
    });
    const auto areNeighbours = [](Index a, Index b) { return std::abs(a - b) == 1; };
    if (filled.size() >= 16 && std::ranges::adjacent_find(filled, areNeighbours) == filled.end())
        m_rows = std::move(filled);
}

bool RowOrder::dropOverlap(const std::vector<std::size_t>& restarts) {
    // Runs from the very start may just be alike.
    if (std::ranges::any_of(restarts, [&](std::size_t i) { return m_times[m_rows[i]] == m_times[m_rows[0]]; }))
        return false;
    const auto timeOf = [&](Index row) { return m_times[row]; };
    std::vector<Index> rows = m_rows;
    std::ranges::stable_sort(rows, {}, timeOf);
    const auto clash = [&](Index a, Index b) {
        return m_times[a] == m_times[b] && std::ranges::any_of(m_columns, [&](std::size_t column) {
                   return std::abs(m_table.columns[column].values[a] - m_table.columns[column].values[b]) > 0;
               });
    };
    if (std::ranges::adjacent_find(rows, clash) != rows.end())
        return false;
    const auto shareTime = [&](Index a, Index b) { return m_times[a] == m_times[b]; };
    rows.erase(std::unique(rows.begin(), rows.end(), shareTime), rows.end());
    if (rows.size() + 8 > m_rows.size())
        return false;
    m_time.warnings.push_back(
        fmt::format("{} rows repeat earlier ones, and were left out.", m_rows.size() - rows.size()));
    m_rows = std::move(rows);
    return true;
}

} // namespace fftx
