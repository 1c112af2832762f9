#include "formats/table/SharedTimes.h"

#include "core/Memory.h"

#include <algorithm>
#include <cmath>

namespace fftx {

void shareTimes(const InputFile& file, const Table& table, RowTimes& time, std::vector<TableSeries>& all,
                const std::vector<std::vector<double>>& times, double tolerance) {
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
        requireRoomForSeries(file, table, channels * double(longest.size()));
        time.times = longest;
        for (TableSeries& series : all)
            series.rows.resize(time.times.size(), -1);
        return;
    }
    time.times.clear();
    for (const std::vector<double>& own : times) {
        std::vector<double> both;
        std::ranges::set_union(time.times, own, std::back_inserter(both));
        time.times = std::move(both);
        requireRoomForSeries(file, table, channels * double(time.times.size()));
    }
    time.isMixed = 10 * time.times.size() > 11 * longest.size();
    for (std::size_t i = 0; i < all.size(); ++i) {
        std::vector<Index> rows(time.times.size(), -1);
        for (std::size_t position = 0, own = 0; position < rows.size() && own < times[i].size(); ++position) {
            if (time.times[position] == times[i][own])
                rows[position] = all[i].rows[own++];
        }
        all[i].rows = std::move(rows);
    }
}

void requireRoomForSeries(const InputFile& file, const Table& table, double values) {
    if (values > std::max(0x1p22, 16 * double(table.rows()) * double(table.columns.size())))
        throw file.error("has too many sensors or runs with times of their own to be read as channels",
                         "Save each in a file of its own, or read them as one signal (--repeated-times merge).",
                         ErrorCode::TooLarge);
    requireHostMemory(24 * values, "This table");
}

} // namespace fftx
