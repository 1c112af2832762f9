#include "formats/table/RowGroups.h"

#include "core/Text.h"
#include "formats/table/KeyMeaning.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace fftx {
namespace {

/// How often rows share a time, and how often time starts again.
struct TimeClashes {
    Index repeats = 0;
    Index restarts = 0;
    /// The most rows that have one time.
    Index deepest = 1;

    void add(const std::vector<double>& times, std::span<const Index> rows) {
        restarts += std::ssize(restartsIn(times, rows));
        std::vector<double> sorted(rows.size());
        std::ranges::transform(rows, sorted.begin(), [&](Index row) { return times[row]; });
        if (!std::ranges::is_sorted(sorted))
            std::ranges::sort(sorted);
        for (Index i = 1, depth = 1; i < std::ssize(sorted); ++i) {
            depth = sorted[i] == sorted[i - 1] ? depth + 1 : 1;
            repeats += depth > 1;
            deepest = std::max(deepest, depth);
        }
    }
};

/// Unset unless nearly every row has one of a few words or whole numbers there. `changes` counts the rows whose
/// group is not that of the row before.
std::optional<RowGroups> groupedBy(const Table& table, const std::vector<std::size_t>& keys,
                                   std::span<const Index> rows, Index& changes) {
    RowGroups groups{.keys = keys};
    std::map<double, std::size_t> positions;
    Index unnamed = 0;
    double previous = noValue;
    for (const Index row : rows) {
        double code = 0;
        for (const std::size_t key : keys) {
            const TableColumn& column = table.columns[key];
            code = 256 * code + (column.words.empty() ? column.values[row] : column.wordOfRow[row]);
            unnamed += !column.words.empty() && column.wordOfRow[row] == 0;
        }
        if (code != std::floor(code) || positions.size() > 255 || 10 * unnamed > std::ssize(rows))
            return std::nullopt;
        const auto [found, isNew] = positions.try_emplace(code, positions.size());
        if (isNew)
            groups.rows.emplace_back();
        groups.rows[found->second].push_back(row);
        changes += code != std::exchange(previous, code);
    }
    for (const std::vector<Index>& own : groups.rows) {
        std::string name;
        for (const std::size_t key : keys) {
            const TableColumn& column = table.columns[key];
            name += name.empty() ? "" : " ";
            if (column.words.empty())
                name += fmt::format("{} {}", table.label(key), column.values[own.front()]);
            else
                name += column.wordOfRow[own.front()] > 0 ? column.words[column.wordOfRow[own.front()] - 1] : "unnamed";
        }
        groups.names.push_back(std::move(name));
    }
    return groups.rows.size() > 1 && 2 * groups.rows.size() <= rows.size() ? std::optional(std::move(groups))
                                                                           : std::nullopt;
}

/// Each column of words or numbers alone, and then the first few columns of words together.
std::vector<std::vector<std::size_t>> possibleKeys(const Table& table, const std::vector<std::size_t>& values,
                                                   bool hasClashes) {
    std::vector<std::vector<std::size_t>> keys;
    std::vector<std::size_t> worded;
    for (std::size_t index = 0; index < std::min<std::size_t>(table.columns.size(), 64); ++index) {
        const TableColumn& column = table.columns[index];
        const bool isOnlySignal = values.size() == 1 && values.front() == index;
        if (column.words.size() > 1 && worded.size() < 4)
            worded.push_back(index);
        if (column.words.size() > 1 || (column.kind == CellKind::Number && !isOnlySignal && !isTimeName(column.name) &&
                                        (hasClashes || lowercase(column.name).ends_with("id"))))
            keys.push_back({index});
    }
    if (worded.size() > 1 && hasClashes)
        keys.push_back(worded);
    return keys;
}

} // namespace

std::vector<std::size_t> restartsIn(const std::vector<double>& times, std::span<const Index> rows) {
    std::vector<std::size_t> starts{0};
    for (std::size_t i = 1; i <= rows.size(); ++i) {
        if (i == rows.size() || times[rows[i]] < times[rows[i - 1]])
            starts.push_back(i);
    }
    std::vector<std::size_t> restarts;
    for (std::size_t run = 1; run + 1 < starts.size(); ++run) {
        const auto before = rows.subspan(starts[run - 1], starts[run] - starts[run - 1]);
        const auto after = rows.subspan(starts[run], starts[run + 1] - starts[run]);
        // A late row, or a block out of its place, falls between the same two rows.
        std::size_t crossings = 0;
        auto passed = before.begin();
        for (const Index row : after) {
            const auto next =
                std::find_if(passed, before.end(), [&](Index earlier) { return times[earlier] > times[row]; });
            crossings += next != std::exchange(passed, next);
        }
        const bool isFromStart = times[after.front()] == times[rows.front()];
        if (crossings >= 8 || (crossings >= 2 && isFromStart && 3 * (starts.size() - 1) <= rows.size()))
            restarts.push_back(starts[run]);
    }
    return restarts;
}

std::optional<RowGroups> groupsByKey(const Table& table, const std::vector<double>& times, std::span<const Index> rows,
                                     const std::vector<std::size_t>& values) {
    const Index count = std::ssize(rows);
    TimeClashes whole;
    whole.add(times, rows);
    const bool hasClashes = 20 * whole.repeats >= count || whole.restarts > 0;
    std::optional<RowGroups> best;
    int bestRank = 0;
    for (const std::vector<std::size_t>& keys : possibleKeys(table, values, hasClashes)) {
        Index changes = 0;
        std::optional<RowGroups> groups = groupedBy(table, keys, rows, changes);
        if (!groups)
            continue;
        TimeClashes left;
        for (const std::vector<Index>& own : groups->rows)
            left.add(times, own);
        const TableColumn& column = table.columns[keys.front()];
        const Index number = std::ssize(groups->rows);
        const bool isWorded = !column.words.empty();
        const bool isNamed = isNamedAsKey(column);
        const bool resolves = hasClashes && left.restarts == 0 && 10 * left.repeats <= whole.repeats &&
                              number <= 2 * std::max(whole.deepest, whole.restarts + 1);
        const bool alternates = changes >= 4 * number && 16 * changes >= count;
        const bool takesTurns = isWorded && number <= 4 && count >= 16 && 10 * changes >= 9 * count;
        const bool isLabel = isWorded || lowercase(column.name).ends_with("id");
        const int rank = resolves && (isWorded || isNamed)  ? 4 + isNamed
                         : isNamed && isLabel && alternates ? 3
                         : resolves                         ? 2
                                                            : takesTurns;
        if (rank > bestRank) {
            bestRank = rank;
            groups->isCertain = rank >= 3;
            best = std::move(groups);
        }
    }
    return best;
}

std::vector<RowGroups> groupsByEachColumn(const Table& table, std::span<const Index> rows,
                                          const std::vector<std::size_t>& values) {
    std::vector<RowGroups> all;
    for (const std::vector<std::size_t>& keys : possibleKeys(table, values, true)) {
        const TableColumn& column = table.columns[keys.front()];
        if (keys.size() > 1 || (column.words.empty() && !isNamedAsKey(column) && lowercase(column.name) != "ch"))
            continue;
        Index changes = 0;
        if (std::optional<RowGroups> groups = groupedBy(table, keys, rows, changes))
            all.push_back(std::move(*groups));
    }
    return all;
}

RowGroups groupsByRun(const Table& table, std::span<const Index> rows, std::vector<std::size_t> restarts) {
    static const QRegularExpression trimmings(R"(^[#%\s]*(?:Step Information:)?|\((?:Run|Step): \d+/\d+\)|[,;\s]+$)");
    restarts.insert(restarts.begin(), 0);
    restarts.push_back(rows.size());
    RowGroups groups;
    for (std::size_t run = 0; run + 1 < restarts.size(); ++run) {
        const auto& own =
            groups.rows.emplace_back(rows.begin() + Index(restarts[run]), rows.begin() + Index(restarts[run + 1]));
        if (const auto caption = table.captions.find(table.lines[own.front()]); caption != table.captions.end())
            groups.names.push_back(
                QString::fromStdString(caption->second).remove(trimmings).simplified().toStdString());
    }
    std::set<std::string> distinct(groups.names.begin(), groups.names.end());
    distinct.erase("");
    groups.isCertain = distinct.size() == groups.rows.size();
    groups.names.resize(groups.rows.size());
    for (std::size_t run = 0; run < groups.rows.size() && !groups.isCertain; ++run)
        groups.names[run] = fmt::format("Run {}", run + 1);
    return groups;
}

RowGroups groupsByTurn(const std::vector<double>& times, std::span<const Index> rows) {
    RowGroups groups;
    for (std::size_t i = 0, turn = 0; i < rows.size(); ++i) {
        turn = i > 0 && times[rows[i]] == times[rows[i - 1]] ? turn + 1 : 0;
        if (turn == groups.rows.size()) {
            groups.rows.emplace_back();
            groups.names.push_back(fmt::format("Signal {}", turn + 1));
        }
        groups.rows[turn].push_back(rows[i]);
    }
    return groups;
}

} // namespace fftx
