#pragma once

#include "scene/PlotPlan.h"

#include <limits>

namespace fftx {

/// What the frames of a whole plot hold, in the unit shown. Only finite values count.
struct RangeSurvey {
    double least = std::numeric_limits<double>::infinity();
    double greatest = -std::numeric_limits<double>::infinity();
    double secondGreatest = -std::numeric_limits<double>::infinity();
    /// Enough of the cells for percentiles; of a trace, their maxima.
    std::vector<double> sample;
    bool isAllZero = true;
    /// Found in frames of phase; otherwise zero unless the caller knows it.
    double strongestBin = 0;
    /// The value of the plan's topLevel.
    double topLevel = 0;

    void add(const Frame& frame, const Layer& layer);
};

struct ValueRange {
    Interval interval;
    std::string colourMap;
};

/// `ends` is the lowest and the highest value, or else empty to leave the range to the data.
void fixValueRange(PlotPlan& plan, const std::vector<double>& ends);

/// The range that shows the data best, with any ends that the view settings fix. It is never empty.
ValueRange rangeFor(const PlotPlan& plan, const RangeSurvey& survey);

/// The range of a filter's result or difference, given that of its input.
ValueRange rangeBeside(const PlotPlan& plan, ValueRange own, const ValueRange& input);

} // namespace fftx
