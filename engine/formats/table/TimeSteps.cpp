#include "formats/table/TimeSteps.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace fftx {
namespace {

double roundedToDigits(double value, int digits) {
    const int exponent = digits - 1 - int(std::floor(std::log10(value)));
    const double scale = std::pow(10.0, std::abs(exponent));
    return exponent >= 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

/// The step or rate with the fewest digits that the times cannot tell from `step`: instruments run at round rates.
double roundestStep(double step, double tolerance) {
    for (int digits = 1; digits <= 14; ++digits) {
        for (const double candidate : {roundedToDigits(step, digits), 1 / roundedToDigits(1 / step, digits)}) {
            if (std::abs(candidate - step) <= tolerance)
                return candidate;
        }
    }
    return step;
}

/// The least-squares slope, which coarse stamps bias far less than they do the two ends.
double fittedStep(std::span<const double> times) {
    const auto count = double(times.size());
    double sum = 0;
    for (std::size_t i = 0; i < times.size(); ++i)
        sum += (double(i) - (count - 1) / 2) * (times[i] - times[0]);
    return sum * 12 / (count * (count * count - 1));
}

/// True if the steps differ by one unit of a last decimal digit, and not merely because a few rows are missing.
bool differsByRounding(const std::vector<double>& steps, const TimeSteps& found, double straying) {
    const double spread = found.longest - found.shortest;
    const double digit = std::pow(10.0, std::round(std::log10(spread)));
    const double units = spread / digit;
    if ((std::abs(units - 1) > 0.02 && std::abs(units - 2) > 0.02) || straying > 1.02 * digit)
        return false;
    // Rounded times have whole digits between them. These have a regular pause that happens to be one digit long.
    if (found.shortest > 0 && found.shortest < 1.5 * spread && std::abs(found.shortest / digit - 1) > 0.02 &&
        std::abs(found.shortest / digit - 2) > 0.02)
        return false;
    const auto longOnes =
        std::count_if(steps.begin(), steps.end(), [&](double step) { return step > found.longest - digit / 2; });
    return found.shortest > 1.5 * spread ||
           (units < 1.5 && (found.shortest < digit / 2 ? longOnes >= 2 && 10 * longOnes <= 9 * std::ssize(steps)
                                                       : longOnes >= 8 && 10 * longOnes >= std::ssize(steps)));
}

/// The number of steps of one size that the times span, if they all lie on such a grid; else 0.
Index stepsOnGrid(std::span<const double> times, std::vector<double> steps) {
    std::vector<double> sorted = steps;
    const auto quartile = sorted.begin() + std::ssize(sorted) / 4;
    std::nth_element(sorted.begin(), quartile, sorted.end());
    // The mean of the single steps is far more exact than any one of them.
    std::erase_if(sorted, [rough = *quartile](double step) { return !(step > 0.75 * rough && step < 1.25 * rough); });
    if (sorted.empty())
        return 0;
    const double single = std::accumulate(sorted.begin(), sorted.end(), 0.0) / double(sorted.size());
    for (double& step : steps)
        step = std::max(1.0, std::round(step / single));
    std::partial_sum(steps.begin(), steps.end(), steps.begin());
    if (!(steps.back() <= 16 * double(times.size())))
        return 0;
    const double step = (times.back() - times.front()) / steps.back();
    for (std::size_t i = 1; i < times.size(); ++i) {
        if (std::abs(times[i] - times[0] - steps[i - 1] * step) > 0.15 * step)
            return 0;
    }
    return Index(steps.back());
}

} // namespace

TimeSteps measureTimeSteps(std::span<const double> times, const std::function<bool(double)>& areExact) {
    std::vector<double> steps(times.size() - 1);
    std::transform(times.begin() + 1, times.end(), times.begin(), steps.begin(), std::minus());
    const auto [shortest, longest] = std::minmax_element(steps.begin(), steps.end());
    const double span = times.back() - times.front();
    const auto count = double(steps.size());
    TimeSteps found{.step = span / count, .shortest = *shortest, .longest = *longest};

    double straying = 0;
    for (std::size_t i = 0; i < times.size(); ++i)
        straying = std::max(straying, std::abs(times[i] - times[0] - double(i) * found.step));
    const double noise =
        2 * std::numeric_limits<double>::epsilon() * std::max(std::abs(times.front()), std::abs(times.back()));
    const bool isMonthly = found.shortest >= 28 * 86400 && found.longest <= 31 * 86400;
    const bool hasDoubleSteps = std::abs(found.longest - 2 * found.shortest) < 0.01 * found.shortest;

    if (straying <= 0.05 * found.step || isMonthly) {
        found.step = roundestStep(found.step, (straying + noise) / count);
    } else if (differsByRounding(steps, found, straying) && !(hasDoubleSteps && areExact(found.shortest))) {
        found.step = roundestStep(fittedStep(times), straying / (4 * count));
    } else if (const Index onGrid = stepsOnGrid(times, steps); onGrid > std::ssize(steps)) {
        found.step = roundestStep(span / double(onGrid), noise / double(onGrid));
        found.missingRows = onGrid - std::ssize(steps);
    } else {
        found.isUneven = true;
    }
    return found;
}

std::optional<double> stepBehindBursts(std::span<const double> times, double stated) {
    const auto count = double(times.size() - 1);
    const double mean = (times.back() - times.front()) / count;
    double crowded = 0;
    for (std::size_t i = 1; i < times.size(); ++i)
        crowded += times[i] - times[i - 1] <= stated / 2 ? 1 : 0;
    if (stated > 0)
        return 4 * crowded >= count && mean > 0.7 * stated ? std::optional(stated) : std::nullopt;
    // With no header, only rows that share a stamp show it, and a pause would spoil the mean.
    const double step = fittedStep(times);
    const double burst = step * count / (count - crowded);
    for (std::size_t i = 0; i < times.size(); ++i) {
        if (std::abs(times[i] - times[0] - double(i) * step) > std::max(3 * burst, 1e-3 * count * step))
            return std::nullopt;
    }
    return 3 * crowded >= count ? std::optional(step) : std::nullopt;
}

} // namespace fftx
