#pragma once

#include "analysis/Chart.h"
#include "bench/Results.h"

namespace fftx {

/// Gathers points into series, in any order. A series is known by its name, and keeps the style it first came with.
class ChartBuilder {
public:
    ChartBuilder(std::string title, ChartAxis x, ChartAxis y)
        : m_chart{std::move(title), {}, std::move(x), std::move(y)} {}

    static ChartSeries dots(std::string name, int colour, int pattern) {
        return {std::move(name), {}, colour, pattern, false};
    }
    static ChartSeries guide(std::string name, int pattern) { return {std::move(name), {}, -1, pattern, true, false}; }

    /// The place of a name on the vertical axis.
    double category(const std::string& name);

    /// A point at NaN is left out.
    void add(const ChartSeries& series, ChartPoint point);
    void add(const ChartSeries& series, double x, double y, const BenchRow& row);
    /// FFTW's time in `row`, once for each run. The series' name is a suffix to FFTW's.
    void addFftw(const std::vector<Contender>& contenders, const Contender& contender, ChartSeries series, double x,
                 const BenchRow& row);

    /// Lets horizontal ticks fall only where there are points.
    ChartBuilder& withMeasuredTicks();
    Chart finish();

private:
    Chart m_chart;
};

void forPassedRows(const std::vector<Contender>& contenders,
                   const std::function<void(const Contender&, int index, const BenchRow&)>& visit);

} // namespace fftx
