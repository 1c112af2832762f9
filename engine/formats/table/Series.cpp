#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/table/KeyMeaning.h"
#include "formats/table/RowGroups.h"
#include "formats/table/RowOrder.h"
#include "formats/table/SharedTimes.h"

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

/// Columns that stand side by side, each block after its own times. None if those are all the same.
std::vector<TableSeries> blocksWithOwnTimes(const OpenRequest& request, const Table& table, RowTimes& time,
                                            const std::vector<std::size_t>& columns) {
    const std::size_t first = time.columns.front();
    std::vector<std::size_t> starts{first};
    bool differ = false;
    for (std::size_t column = first + 1; column < table.columns.size(); ++column) {
        if (!startsBlock(table, column, first))
            continue;
        starts.push_back(column);
        differ |= table.columns[column].values != table.columns[first].values;
    }
    std::vector<TableSeries> all;
    std::vector<std::vector<double>> times;
    for (std::size_t block = 0; differ && block < starts.size(); ++block) {
        TableSeries series;
        std::ranges::copy_if(columns, std::back_inserter(series.columns), [&](std::size_t column) {
            return (block == 0 || column >= starts[block]) &&
                   (block + 1 == starts.size() || column < starts[block + 1]);
        });
        if (series.columns.empty())
            continue;
        const RowTimes own = readRowTimes(request, table, starts[block]);
        std::vector<double>& known = times.emplace_back();
        for (Index row = 0; row < std::ssize(own.times); ++row) {
            if (std::isfinite(own.times[row])) {
                series.rows.push_back(row);
                known.push_back(own.times[row] + (own.base - time.base));
            }
        }
        if (known.empty() || !std::ranges::is_sorted(known) || own.axis.unit != time.axis.unit)
            throw timeRefusal(request, table, starts[block], "does not rise like those beside it");
        all.push_back(std::move(series));
    }
    if (!all.empty())
        shareTimes(request.file, table, time, all, times, 0.01);
    return all;
}

AmbiguousFile doubtAboutRows(const OpenRequest& request, const std::string& problem, const char* apart,
                             const char* together, bool mayLackTimes) {
    std::vector<Reading> readings{{apart, {{"repeated-times", "channels"}}}, {together, {{"repeated-times", "merge"}}}};
    std::string advice = "Read them as channels, or as one signal (--repeated-times channels, --repeated-times merge).";
    if (mayLackTimes) {
        readings.push_back({"Not times", {{"time-column", "none"}}});
        advice += " If that column is a signal, use no time column (--time-column none).";
    }
    return {request.file.error(problem, advice), readings};
}

/// The sensors that a column names although their times do not clash. Throws AmbiguousFile if it may only describe one
/// signal. Where channels are asked for and there is `noOtherWay` to get them, even a status parts the rows.
std::optional<RowGroups> namedGroups(const OpenRequest& request, const Table& table, RowTimes& time,
                                     std::span<const Index> rows, const std::vector<std::size_t>& columns,
                                     bool noOtherWay) {
    std::optional<RowGroups> best;
    KeyMeaning meaning = KeyMeaning::State;
    for (RowGroups& groups : groupsByEachColumn(table, rows, columns)) {
        if (const KeyMeaning own = meaningOfKey(table, groups, rows, columns); !best || own > meaning) {
            meaning = own;
            best = std::move(groups);
        }
    }
    const bool isWanted = request.settings.table.repeatedTimes == RepeatedTimes::Channels;
    if (meaning == KeyMeaning::State)
        return isWanted && noOtherWay ? best : std::nullopt;
    if (meaning == KeyMeaning::Sensors || isWanted)
        return best;
    const std::string change = fmt::format("changes from {} to {} on line {}", quotedExcerpt(best->names[0]),
                                           quotedExcerpt(best->names[1]), table.lines[best->rows[1].front()]);
    const std::string column = quotedExcerpt(table.label(best->keys.front()));
    if (meaning == KeyMeaning::MaybeSensors)
        throw doubtAboutRows(request,
                             fmt::format("has a column, {}, that {}: its rows may be those of {} sensors", column,
                                         change, best->rows.size()),
                             "A channel for each sensor", "One signal", false);
    time.warnings.push_back(fmt::format("The column {} {}. The rows were read as one signal; if it names sensors, read "
                                        "them as channels (--repeated-times channels).",
                                        column, change));
    return std::nullopt;
}

std::vector<TableSeries> seriesOfGroups(const OpenRequest& request, const Table& table, RowTimes& time,
                                        const RowGroups& groups, const std::vector<std::size_t>& wanted) {
    std::vector<std::size_t> columns = wanted;
    std::erase_if(columns, [&](std::size_t column) { return std::ranges::count(groups.keys, column) > 0; });
    if (columns.empty())
        columns = wanted;
    const auto units = std::ranges::find_if(table.columns, [](const TableColumn& column) {
        return !column.words.empty() && (lowercase(column.name) == "unit" || lowercase(column.name) == "units");
    });
    requireRoomForSeries(request.file, table, double(groups.rows.size()) * double(columns.size()));
    std::vector<TableSeries> all;
    for (std::size_t group = 0; group < groups.rows.size(); ++group) {
        TableSeries& series = all.emplace_back(TableSeries{groups.names[group], columns, groups.rows[group]});
        if (const int word = units == table.columns.end() ? 0 : units->wordOfRow[series.rows.front()]; word > 0)
            series.unit = unitOfLabel(units->words[word - 1]);
    }
    time.repeatedTimes = RepeatedTimes::Channels;
    time.facts.push_back({"Channels", groups.keys.empty() ? "one for each run or turn of rows"
                                                          : "one for each " + table.label(groups.keys.front())});
    return all;
}

/// With no times, each sensor's rows are counted from its first.
std::vector<TableSeries> untimedSeries(const OpenRequest& request, const Table& table, RowTimes& time,
                                       const std::vector<std::size_t>& columns) {
    std::vector<Index> rows(table.rows());
    std::iota(rows.begin(), rows.end(), 0);
    const std::optional<RowGroups> groups = request.settings.table.repeatedTimes == RepeatedTimes::Merge
                                                ? std::nullopt
                                                : namedGroups(request, table, time, rows, columns, true);
    if (!groups)
        return {{.columns = columns}};
    std::vector<TableSeries> all = seriesOfGroups(request, table, time, *groups, columns);
    const std::size_t longest = std::ranges::max_element(groups->rows, {}, &std::vector<Index>::size)->size();
    requireRoomForSeries(request.file, table, double(all.size() * columns.size()) * double(longest));
    for (TableSeries& series : all)
        series.rows.resize(longest, -1);
    return all;
}

/// Tells one signal from several sensors or runs, whose rows follow each other.
class SeriesArranger {
public:
    SeriesArranger(const OpenRequest& request, Table& table, RowTimes& time, const std::vector<std::size_t>& columns)
        : m_request(request), m_table(table), m_time(time), m_times(time.times), m_columns(columns),
          m_wanted(request.settings.table.repeatedTimes), m_order(request, table, time, columns),
          m_rows(m_order.rows()) {}

    std::vector<TableSeries> arrange() {
        const std::vector<std::size_t> restarts = restartsIn(m_times, m_rows);
        if (m_wanted == RepeatedTimes::Merge) {
            if (!restarts.empty() && !m_order.dropOverlap(restarts))
                m_order.joinRuns(restarts);
        } else if (const std::optional<RowGroups> groups = findGroups(restarts)) {
            return seriesOf(*groups);
        }
        return {{.columns = m_columns, .rows = m_order.takeAsOneRun()}};
    }

private:
    AmbiguousFile doubt(const std::string& problem, const char* apart, const char* together) const {
        // With no heading, the times may be a sawtooth.
        return doubtAboutRows(m_request, problem, apart, together, m_table.isUnnamed());
    }

    std::optional<RowGroups> findGroups(const std::vector<std::size_t>& restarts) {
        const bool isWanted = m_wanted == RepeatedTimes::Channels;
        std::optional<RowGroups> keyed = groupsByKey(m_table, m_times, m_rows, m_columns);
        if (keyed && (keyed->isCertain || isWanted))
            return keyed;
        if (!restarts.empty()) {
            RowGroups runs = groupsByRun(m_table, m_rows, restarts);
            if (!runs.isCertain && !isWanted && m_order.dropOverlap(restarts))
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
        m_order.sortRows();
        std::optional<RowGroups> turns;
        if (std::ranges::adjacent_find(m_rows, {}, [&](Index row) { return m_times[row]; }) != m_rows.end())
            turns = groupsByTurn(m_times, m_rows);
        if (!turns || !mayBeSensors(*turns)) {
            std::optional<RowGroups> named = namedGroups(m_request, m_table, m_time, m_rows, m_columns, !turns);
            return named || !isWanted ? named : turns;
        }
        if (isWanted)
            return turns;
        throw doubt(fmt::format("repeats each time in {} rows, as on lines {} and {}: they may be separate "
                                "sensors, or one signal with coarse times",
                                turns->rows.size(), m_table.lines[turns->rows[1].front()] - 1,
                                m_table.lines[turns->rows[1].front()]),
                    "A channel for each sensor", "One signal");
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

    std::vector<TableSeries> seriesOf(const RowGroups& groups) {
        std::vector<TableSeries> all = seriesOfGroups(m_request, m_table, m_time, groups, m_columns);
        std::vector<std::vector<double>> times;
        for (TableSeries& series : all) {
            std::ranges::stable_sort(series.rows, {}, [&](Index row) { return m_times[row]; });
            times.push_back(m_order.timesOf(series.rows));
        }
        // Sensors that are read in turn are stamped a little apart.
        shareTimes(m_request.file, m_table, m_time, all, times, groups.keys.empty() ? 0.01 : 0.5);
        return all;
    }

    const OpenRequest& m_request;
    Table& m_table;
    RowTimes& m_time;
    const std::vector<double>& m_times;
    const std::vector<std::size_t>& m_columns;
    RepeatedTimes m_wanted;
    RowOrder m_order;
    const std::vector<Index>& m_rows;
};

} // namespace

std::vector<TableSeries> arrangeSeries(const OpenRequest& request, Table& table, RowTimes& time,
                                       const std::vector<std::size_t>& columns) {
    if (time.times.empty())
        return untimedSeries(request, table, time, columns);
    if (std::vector<TableSeries> blocks = blocksWithOwnTimes(request, table, time, columns); !blocks.empty())
        return blocks;
    return SeriesArranger(request, table, time, columns).arrange();
}

} // namespace fftx
