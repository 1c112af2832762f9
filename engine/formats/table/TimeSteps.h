#pragma once

#include <fftexplorer/Array.h>

#include <functional>
#include <span>

namespace fftx {

/// How a column of times is spaced.
struct TimeSteps {
    /// The spacing of even times, with or without missing rows; the mean spacing of uneven ones.
    double step = 1;
    bool isUneven = false;
    Index missingRows = 0;
    double shortest = 0;
    double longest = 0;
};

/// `times` never fall, and the last exceeds the first. Rounding, and months of unequal length, count as even.
/// Single and double steps in turn may be either rounded times or missing rows; `areExact` is then asked, with the
/// step.
TimeSteps measureTimeSteps(std::span<const double> times, const std::function<bool(double)>& areExact);

/// Times that come in bursts say when rows arrived, and not when they were measured. Gives the step of the clock behind
/// such times: the one that a header has `stated`, or their mean if that is zero. Unset for other times.
std::optional<double> stepBehindBursts(std::span<const double> times, double stated);

} // namespace fftx
