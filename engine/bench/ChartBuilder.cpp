#include "bench/ChartBuilder.h"

#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {

double ChartBuilder::category(const std::string& name) {
    std::vector<std::string>& names = m_chart.y.categories;
    if (std::ranges::count(names, name) == 0)
        names.push_back(name);
    return static_cast<double>(std::ranges::find(names, name) - names.begin());
}

void ChartBuilder::add(const ChartSeries& series, ChartPoint point) {
    if (std::isnan(point.x) || std::isnan(point.y))
        return;
    const auto known = std::ranges::find(m_chart.series, series.name, &ChartSeries::name);
    (known != m_chart.series.end() ? *known : m_chart.series.emplace_back(series)).points.push_back(std::move(point));
}

void ChartBuilder::add(const ChartSeries& series, double x, double y, const BenchRow& row) {
    std::string note = fmt::format("{}\n{} on {}", row.label, row.backendName(), row.device);
    if (row.timing)
        note += fmt::format("\n{}, {:.1f} GFLOPS", formatMilliseconds(row.milliseconds()), row.timing->gflops);
    if (row.milliseconds(true) > row.milliseconds())
        note += fmt::format("\n{} with transfers", formatMilliseconds(row.milliseconds(true)));
    if (row.isStaged)
        note += "\nStaged through the host";
    if (row.error)
        note += fmt::format("\nError {:.1e}", row.error->relativeL2);
    add(series, {x, y, note});
}

void ChartBuilder::addFftw(const std::vector<Contender>& contenders, const Contender& contender, ChartSeries series,
                           double x, const BenchRow& row) {
    const bool hasOwnRows = std::ranges::any_of(contenders, [&](const Contender& other) {
        return other.results == contender.results && other.first().backend == Backend::Fftw;
    });
    if (!row.fftw || hasOwnRows)
        return;
    const bool hasSeveralRuns = contenders.front().results != contenders.back().results;
    series.name = "FFTW" + (hasSeveralRuns ? ", " + contender.results->originName() : "") + series.name;
    const auto known = std::ranges::find(m_chart.series, series.name, &ChartSeries::name);
    if (known == m_chart.series.end() || std::ranges::count(known->points, x, &ChartPoint::x) == 0)
        add(series, {x, row.fftwMilliseconds(),
                     fmt::format("{}\nFFTW, threads: {}\n{}", row.label, row.fftw->threads,
                                 formatMilliseconds(row.fftwMilliseconds()))});
}

ChartBuilder& ChartBuilder::withMeasuredTicks() {
    std::set<double> places;
    for (const ChartSeries& series : m_chart.series) {
        for (const ChartPoint& point : series.points)
            places.insert(point.x);
    }
    m_chart.x.ticks.assign(places.begin(), places.end());
    return *this;
}

Chart ChartBuilder::finish() {
    for (ChartSeries& series : m_chart.series)
        std::ranges::stable_sort(series.points, {}, &ChartPoint::x);
    return m_chart;
}

void forPassedRows(const std::vector<Contender>& contenders,
                   const std::function<void(const Contender&, int index, const BenchRow&)>& visit) {
    for (int index = 0; index < std::ssize(contenders); ++index) {
        for (const BenchRow* row : contenders[index].rows) {
            if (row->isOk())
                visit(contenders[index], index, *row);
        }
    }
}

} // namespace fftx
