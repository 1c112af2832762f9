#include "core/Memory.h"
#include "core/Text.h"
#include "io/AmbiguousFile.h"
#include "io/table/Dates.h"
#include "io/table/RowGroups.h"
#include "io/table/RowTimes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

/// How much values change from row to row, where `turns` rows share each time.
struct TurnChanges {
    /// To the next row, for the turns where that is least and most.
    double least = 0;
    double most = 0;
    /// To the row of the same turn at the next time.
    double toSameTurn = 0;

    TurnChanges(const std::vector<double>& values, std::span<const Index> rows, std::size_t turns) {
        std::vector<double> toNext(turns);
        for (std::size_t i = 0; i + turns < rows.size(); ++i) {
            const double next = std::abs(values[rows[i + 1]] - values[rows[i]]);
            const double same = std::abs(values[rows[i + turns]] - values[rows[i]]);
            if (std::isfinite(next + same)) {
                toNext[i % turns] += next * double(turns);
                toSameTurn += same;
            }
        }
        least = std::ranges::min(toNext);
        most = std::ranges::max(toNext);
    }

    bool suitOneSignal() const { return most < 0.85 * toSameTurn && most < 1.5 * least; }
    bool suitSensors() const { return 4 * toSameTurn < most; }
};

class SeriesArranger {
public:
    SeriesArranger(const OpenRequest& request, Table& table, RowTimes& time, const std::vector<std::size_t>& columns)
        : m_request(request), m_table(table), m_time(time), m_times(time.times), m_columns(columns),
          m_wanted(request.settings.table.repeatedTimes) {}

    std::vector<TableSeries> arrange() {
        if (std::vector<TableSeries> blocks = blocksWithOwnTimes(); !blocks.empty())
            return blocks;
        fillMissingTimes(m_request, m_table, m_time);
        listRows();
        refuseSignalAsTime();
        undoSummerTime();
        const std::vector<std::size_t> restarts = restartsIn(m_times, m_rows);
        if (m_wanted == RepeatedTimes::Merge) {
            if (!restarts.empty() && !dropOverlap(restarts))
                joinRuns(restarts);
        } else if (const std::optional<RowGroups> groups = findGroups(restarts)) {
            return seriesOf(*groups);
        }
        sortRows();
        dropRepeatedStamps();
        dropRowsBetweenSamples();
        if (std::ssize(m_rows) == m_table.rows() && std::ranges::is_sorted(m_rows))
            return {{.columns = m_columns}};
        m_times = timesOf(m_rows);
        return {{.columns = m_columns, .rows = std::move(m_rows)}};
    }

private:
    std::vector<double> timesOf(const std::vector<Index>& rows) const {
        std::vector<double> times(rows.size());
        std::ranges::transform(rows, times.begin(), [&](Index row) { return m_times[row]; });
        return times;
    }

    void listRows() {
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
    void refuseSignalAsTime() const {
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
    void dropRepeatedStamps() {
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
        m_time.warnings.push_back(
            fmt::format("Line {} has the same time as the row before it, and was left out{}.",
                        m_table.lines[m_rows[repeats.front()]],
                        repeats.size() > 1 ? fmt::format(" (and {} more like it)", repeats.size() - 1) : ""));
        for (const std::size_t i : repeats)
            m_rows[i] = -1;
        std::erase(m_rows, -1);
    }

    /// A log in local time that repeats an hour early on a Sunday also skips one in spring.
    void undoSummerTime() {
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

    void joinRuns(const std::vector<std::size_t>& restarts) {
        const double step = usualRise(timesOf(m_rows));
        double shift = 0;
        for (std::size_t i = restarts.front(); i < m_rows.size(); ++i) {
            if (std::ranges::binary_search(restarts, i))
                shift = m_times[m_rows[i - 1]] + step - m_times[m_rows[i]];
            m_times[m_rows[i]] += shift;
        }
        if (!std::ranges::all_of(m_times, [](double time) { return std::isfinite(time); }))
            throw timeRefusal(m_request, m_table, m_time.columns.front(), "spans an impossible range");
        m_time.facts.push_back({"Runs", fmt::format("{}, joined end to end", restarts.size() + 1)});
    }

    void sortRows() {
        const auto timeOf = [&](Index row) { return m_times[row]; };
        const auto fall = std::ranges::is_sorted_until(m_rows, {}, timeOf);
        if (fall == m_rows.end())
            return;
        m_time.warnings.push_back(fmt::format(
            "Time goes backwards on line {}, so the rows were sorted. To keep their order, use no time column "
            "(--time-column none).",
            m_table.lines[*fall]));
        std::ranges::stable_sort(m_rows, {}, timeOf);
    }

    /// A slow sensor that is read alone has its own rate.
    void dropRowsBetweenSamples() {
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

    AmbiguousFile doubt(const std::string& problem, const char* apart, const char* together) const {
        std::vector<Reading> readings{{apart, {{"repeated-times", "channels"}}},
                                      {together, {{"repeated-times", "merge"}}}};
        std::string advice =
            "Read them as channels, or as one signal (--repeated-times channels, --repeated-times merge).";
        // With no heading, they may be a sawtooth.
        if (!m_table.hasNames) {
            readings.push_back({"Not times", {{"time-column", "none"}}});
            advice += " If that column is a signal, use no time column (--time-column none).";
        }
        return {m_request.file.error(problem, advice), readings};
    }

    std::optional<RowGroups> findGroups(const std::vector<std::size_t>& restarts) {
        const bool isWanted = m_wanted == RepeatedTimes::Channels;
        std::optional<RowGroups> keyed = groupsByKey(m_table, m_times, m_rows, m_columns);
        if (keyed && (keyed->isCertain || isWanted))
            return keyed;
        if (!restarts.empty()) {
            RowGroups runs = groupsByRun(m_table, m_rows, restarts);
            if (!runs.isCertain && !isWanted && dropOverlap(restarts))
                return std::nullopt;
            if (!runs.isCertain && !isWanted)
                throw doubt(fmt::format("has times that start again on line {}, as those of {} runs would",
                                        m_table.lines[m_rows[restarts.front()]], runs.rows.size()),
                            "A channel for each run", "One run after another");
            if (runs.isCertain)
                m_table.passedOver.clear();
            return runs;
        }
        if (keyed)
            throw doubt(fmt::format("has rows that repeat or take turns, and {} may name their sensors",
                                    quotedExcerpt(m_table.label(keyed->keys.front()))),
                        "A channel for each sensor", "One signal");
        sortRows();
        if (std::ranges::adjacent_find(m_rows, {}, [&](Index row) { return m_times[row]; }) == m_rows.end())
            return std::nullopt;
        RowGroups turns = groupsByTurn(m_times, m_rows);
        if (isWanted)
            return turns;
        if (mayBeSensors(turns))
            throw doubt(fmt::format("repeats each time in {} rows, as on lines {} and {}: they may be separate "
                                    "sensors, or one signal with coarse times",
                                    turns.rows.size(), m_table.lines[turns.rows[1].front()] - 1,
                                    m_table.lines[turns.rows[1].front()]),
                        "A channel for each sensor", "One signal");
        return std::nullopt;
    }

    /// Nearly every time has the same few rows, and neither the header nor the values show them to be one signal.
    bool mayBeSensors(const RowGroups& turns) const {
        const std::size_t count = turns.rows.size();
        const std::size_t times = turns.rows.front().size();
        if (count > 64 || times < 3 || 10 * turns.rows.back().size() < 9 * times)
            return false;
        const double step = (m_times[m_rows.back()] - m_times[m_rows.front()]) / double(m_rows.size() - 1);
        if (std::abs(m_table.metadata.step.value_or(0) / step - 1) < 0.1)
            return false;
        // Coarse stamps are the likelier cause of many rows at a time.
        bool suitSensors = count <= 8;
        for (const std::size_t column : m_columns) {
            const TurnChanges changes(m_table.columns[column].values, m_rows, count);
            if (changes.suitOneSignal())
                return false;
            suitSensors |= changes.suitSensors();
        }
        return suitSensors;
    }

    /// Exports that overlap repeat whole rows. False, with nothing changed, if the rows at any one time differ.
    bool dropOverlap(const std::vector<std::size_t>& restarts) {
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

    std::vector<TableSeries> seriesOf(const RowGroups& groups) {
        std::vector<std::size_t> columns = m_columns;
        std::erase_if(columns, [&](std::size_t column) {
            return m_columns.size() > 1 && std::ranges::count(groups.keys, column) > 0;
        });
        if (columns.empty())
            columns = m_columns;
        const auto units = std::ranges::find_if(m_table.columns, [](const TableColumn& column) {
            return !column.words.empty() && (lowercase(column.name) == "unit" || lowercase(column.name) == "units");
        });
        requireRoom(double(groups.rows.size()) * double(columns.size()));
        std::vector<TableSeries> all;
        std::vector<std::vector<double>> times;
        for (std::size_t group = 0; group < groups.rows.size(); ++group) {
            TableSeries& series = all.emplace_back(TableSeries{groups.names[group], columns, groups.rows[group]});
            std::ranges::stable_sort(series.rows, {}, [&](Index row) { return m_times[row]; });
            times.push_back(timesOf(series.rows));
            if (const int word = units == m_table.columns.end() ? 0 : units->wordOfRow[series.rows.front()]; word > 0)
                series.unit = unitOfLabel(units->words[word - 1]);
        }
        m_time.repeatedTimes = RepeatedTimes::Channels;
        m_time.facts.push_back({"Channels", groups.keys.empty()
                                                ? "one for each run or turn of rows"
                                                : "one for each " + m_table.label(groups.keys.front())});
        // Sensors that are read in turn are stamped a little apart.
        shareTimes(all, times, groups.keys.empty() ? 0.01 : 0.5);
        return all;
    }

    /// Columns that stand side by side, each block after its own times. None if those are all the same.
    std::vector<TableSeries> blocksWithOwnTimes() {
        const std::size_t first = m_time.columns.front();
        std::vector<std::size_t> starts{first};
        bool differ = false;
        for (std::size_t column = first + 1; column < m_table.columns.size(); ++column) {
            if (!startsBlock(m_table, column, first))
                continue;
            starts.push_back(column);
            differ |= m_table.columns[column].values != m_table.columns[first].values;
        }
        std::vector<TableSeries> all;
        std::vector<std::vector<double>> times;
        for (std::size_t block = 0; differ && block < starts.size(); ++block) {
            TableSeries series;
            std::ranges::copy_if(m_columns, std::back_inserter(series.columns), [&](std::size_t column) {
                return (block == 0 || column >= starts[block]) &&
                       (block + 1 == starts.size() || column < starts[block + 1]);
            });
            if (series.columns.empty())
                continue;
            const RowTimes own = readRowTimes(m_request, m_table, starts[block]);
            std::vector<double>& known = times.emplace_back();
            for (Index row = 0; row < std::ssize(own.times); ++row) {
                if (std::isfinite(own.times[row])) {
                    series.rows.push_back(row);
                    known.push_back(own.times[row] + (own.base - m_time.base));
                }
            }
            if (known.empty() || !std::ranges::is_sorted(known) || own.axis.unit != m_time.axis.unit)
                throw timeRefusal(m_request, m_table, starts[block], "does not rise like those beside it");
            all.push_back(std::move(series));
        }
        if (!all.empty())
            shareTimes(all, times, 0.01);
        return all;
    }

    /// Series that keep pace with the longest, to `tolerance` of a step, take its times. Otherwise each is missing
    /// at the times that only others have.
    void shareTimes(std::vector<TableSeries>& all, const std::vector<std::vector<double>>& times, double tolerance) {
        const std::vector<double>& longest = *std::ranges::max_element(times, {}, &std::vector<double>::size);
        const double slack = tolerance * (longest.back() - longest.front()) / double(longest.size());
        const bool keepPace = std::ranges::all_of(times, [&](const std::vector<double>& own) {
            return std::equal(own.begin(), own.end(), longest.begin(), [&](double a, double b) {
                return std::abs(a - b - (own.front() - longest.front())) <= slack;
            });
        });
        double channels = 0;
        for (const TableSeries& series : all)
            channels += double(series.columns.size());
        if (keepPace) {
            requireRoom(channels * double(longest.size()));
            m_times = longest;
            for (TableSeries& series : all)
                series.rows.resize(m_times.size(), -1);
            return;
        }
        m_times.clear();
        for (const std::vector<double>& own : times) {
            std::vector<double> both;
            std::ranges::set_union(m_times, own, std::back_inserter(both));
            m_times = std::move(both);
            requireRoom(channels * double(m_times.size()));
        }
        m_time.isMixed = 10 * m_times.size() > 11 * longest.size();
        for (std::size_t i = 0; i < all.size(); ++i) {
            std::vector<Index> rows(m_times.size(), -1);
            for (std::size_t position = 0, own = 0; position < rows.size() && own < times[i].size(); ++position) {
                if (m_times[position] == times[i][own])
                    rows[position] = all[i].rows[own++];
            }
            all[i].rows = std::move(rows);
        }
    }

    void requireRoom(double values) const {
        if (values > std::max(0x1p22, 16 * double(m_table.rows()) * double(m_table.columns.size())))
            throw m_request.file.error(
                "has too many sensors or runs with times of their own to be read as channels",
                "Save each in a file of its own, or read them as one signal (--repeated-times merge).",
                ErrorCode::TooLarge);
        requireHostMemory(24 * values, "This table");
    }

    const OpenRequest& m_request;
    Table& m_table;
    RowTimes& m_time;
    std::vector<double>& m_times;
    const std::vector<std::size_t>& m_columns;
    RepeatedTimes m_wanted;
    /// The table's rows, with the earliest first.
    std::vector<Index> m_rows;
};

} // namespace

std::vector<TableSeries> arrangeSeries(const OpenRequest& request, Table& table, RowTimes& time,
                                       const std::vector<std::size_t>& columns) {
    if (time.times.empty())
        return {{.columns = columns}};
    return SeriesArranger(request, table, time, columns).arrange();
}

} // namespace fftx
