#include "formats/table/Clock.h"
#include "formats/table/Dates.h"
#include "formats/table/RowTimes.h"
#include "formats/table/TimeSteps.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

StampedRows stampedRowsOf(const Table& table, const std::vector<TableSeries>& all, const std::vector<double>& times) {
    StampedRows rows{times};
    for (const TableSeries& series : all) {
        for (const std::size_t index : series.columns) {
            const TableColumn& column = table.columns[index];
            if (column.kind != CellKind::Number || rows.columns.size() == 4)
                continue;
            std::vector<double>& signal = rows.columns.emplace_back(std::min(times.size(), StampedRows::mostRows));
            for (Index row = 0; row < std::ssize(signal); ++row)
                signal[row] = series.at(column.values, row);
        }
    }
    return rows;
}

GapReport gapsInSteps(const TimeSteps& steps, const Axis& axis) {
    GapReport gaps{.missingRows = steps.missingRows, .uneven = steps.isUneven};
    const bool isTime = axis.name == "time";
    if (steps.isUneven)
        gaps.summary = fmt::format("The {} are uneven: from {:.3g} to {:.3g} {}, with a mean of {:.4g}.",
                                   isTime ? "time steps" : "steps of " + quotedExcerpt(axis.name), steps.shortest,
                                   steps.longest, axis.unit, steps.step);
    else if (steps.missingRows > 0)
        gaps.summary =
            fmt::format("The {} has gaps: {} missing row{}, which makes steps of {:.4g} {} uneven, up to {:.4g}.",
                        isTime ? "time column" : "column " + quotedExcerpt(axis.name), steps.missingRows,
                        steps.missingRows == 1 ? "" : "s", steps.step, axis.unit, steps.longest);
    return gaps;
}

} // namespace

TableTime calibrateRows(const OpenRequest& request, const Table& table, const std::vector<TableSeries>& series,
                        RowTimes rows) {
    TableTime time{.axis = rows.axis,
                   .facts = std::move(rows.facts),
                   .warnings = std::move(rows.warnings),
                   .assumesSeconds = rows.assumesSeconds};
    Axis& axis = time.axis;
    std::vector<double>& times = rows.times;
    if (times.empty())
        return time;
    const double span = times.back() - times.front();
    if (rows.isDated) {
        time.startDate = rows.base + times.front();
        time.facts.push_back({"Starts", formatDate(rows.base + times.front())});
    } else {
        axis.origin = rows.base + times.front();
    }
    const double stated = axis.unit == "s" && !rows.isMixed ? table.metadata.step.value_or(0) : 0;
    if (times.size() == 1 || (span == 0 && stated > 0)) {
        axis.step = stated > 0 ? stated : 1;
        return time;
    }
    if (!(span > 1e-200 && span < 1e200))
        throw timeRefusal(request, table, rows.columns.front(),
                          span == 0 ? "has the same time in every row" : "spans an impossible range");

    const auto stampedRows = [&] { return stampedRowsOf(table, series, times); };
    TimeSteps steps = measureTimeSteps(times, [&](double step) {
        return stated > 0 ? std::abs(stated - step) < 0.01 * step : stampsBeatEvenTimes(stampedRows(), step);
    });
    const std::optional<double> burstStep =
        steps.isUneven && !rows.isMixed ? stepBehindBursts(times, stated) : std::nullopt;
    const bool seeksClock = (steps.isUneven || steps.missingRows > 0) && !(burstStep && stated > 0) && !rows.isMixed;
    if (auto clock = seeksClock ? clockBehind(stampedRows(), !burstStep) : std::nullopt) {
        times = std::move(*clock);
        steps = measureTimeSteps(times, [](double) { return true; });
        time.facts.push_back({"Time step", "that of an even clock, which the stamps only approximate"});
    } else if (burstStep) {
        axis.step = *burstStep;
        time.facts.push_back({"Time step", fmt::format("{}, as the times only say when bursts of rows arrived",
                                                       stated > 0 ? "from the header" : "the mean")});
        return time;
    }
    // A stated step has more digits than a printed time. It is ignored if the export kept only some samples.
    const bool agrees = std::abs(stated - steps.step) <= 1e-3 * steps.step;
    axis.step = agrees ? stated : steps.step;
    time.gaps = gapsInSteps(steps, axis);
    if (!time.gaps.summary.empty())
        time.times = std::move(times);
    return time;
}

TableTime readTableTime(const OpenRequest& request, const Table& table, std::size_t column) {
    RowTimes rows = readRowTimes(request, table, column);
    fillMissingTimes(request, table, rows);
    TableSeries series;
    for (std::size_t other = 0; other < table.columns.size(); ++other) {
        if (other != column)
            series.columns.push_back(other);
    }
    return calibrateRows(request, table, {series}, std::move(rows));
}

} // namespace fftx
