#include "formats/gaps/TimeGrid.h"

#include "formats/gaps/ToneSearch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

/// The steps between different times, in rising order.
std::vector<double> sortedTimeSteps(std::span<const double> times) {
    std::vector<double> steps(times.size() - 1);
    std::transform(times.begin() + 1, times.end(), times.begin(), steps.begin(), std::minus());
    std::erase(steps, 0.0);
    std::ranges::sort(steps);
    return steps;
}

/// The rate of a clock that jitters or pauses; else a step shorter than nine in ten, since random times see far
/// beyond half their mean rate.
double stepForUnevenTimes(const std::vector<double>& steps) {
    const double median = steps[steps.size() / 2];
    if (const double shortOne = steps[steps.size() / 10]; shortOne < median / 2)
        return shortOne;
    const auto ordinary = std::ranges::upper_bound(steps, 2 * median);
    const double mean = std::accumulate(steps.begin(), ordinary, 0.0) / static_cast<double>(ordinary - steps.begin());
    return mean < 1.05 * median ? mean : median;
}

/// Whether times that are nearly on a grid stray from it by more than the rounding of their last digit explains.
bool strayFromGrid(std::span<const double> times, double step) {
    const auto farthestFromMultiples = [&](double unit) {
        double farthest = 0;
        for (const double time : times)
            farthest = std::max(farthest, std::abs(std::remainder(time - times.front(), unit)));
        return farthest;
    };
    const double straying = farthestFromMultiples(step);
    const double digit = std::pow(10.0, std::ceil(std::log10(straying) - 1e-3));
    return straying > 2e-3 * step && farthestFromMultiples(digit) > 1e-3 * digit;
}

/// Whether no tone below half the rate could stand in for `tone`, which `fit` found on a grid `reach` times finer.
bool beatsItsSlowAliases(Samples samples, double reach, const ToneFit& fit, const SteadyTone& tone) {
    double energy = 0;
    for (Index i = 0; i < samples.size(); ++i) {
        const std::complex<double> value = fit.model.valueOf(tone, samples.positions[i]);
        energy += std::norm(value);
        samples.values[i] = fit.residual[i] + value;
        samples.positions[i] /= reach;
    }
    const FoundTones slow = findTones(samples, {1 / samples.span(), 1});
    const double margin = std::exp(40 / static_cast<double>(samples.size()));
    return slow.misfit > std::max(margin * fit.misfit, 1e-8 * energy) && slow.roughness() > margin * fit.roughness();
}

/// Jitter tells a tone above half the rate from its alias. How much finer the grid must be for any that the data holds.
double refinementForFastTones(const Array& rows, std::span<const double> times, double step) {
    const Index count = std::min<Index>(std::ssize(times), 2048);
    const double span = (times[count - 1] - times[0]) / step;
    // The odd lengths of a few pauses are no such evidence.
    Index oddSteps = 0;
    for (Index row = 1; row < count; ++row)
        oddSteps += std::abs(std::remainder((times[row] - times[row - 1]) / step, 1)) > 0.01 ? 1 : 0;
    if (oddSteps < 16)
        return 1;
    // A few scattered rows, such as one on some nights, are often of something far faster than they are.
    const bool isSparse = span > 1.5 * static_cast<double>(count);
    const double reach = isSparse ? std::clamp(std::floor(0x1p17 / span), 8.0, 64.0) : 8;
    const Array columns = rows.sliced({{0, count}}).copy(DType::Complex128, Order::F);
    double refinement = 1;
    for (Index column = 0; column < std::min<Index>(columns.size() / count, 8) && span < 0x1p15; ++column) {
        Samples samples{.isReal = !isComplex(rows.dtype())};
        for (Index row = 0; row < count; ++row) {
            const std::complex<double> value = columns.data<std::complex<double>>()[column * count + row];
            if (!std::isfinite(std::abs(value)))
                continue;
            samples.positions.push_back(reach * (times[row] - times[0]) / step);
            samples.values.push_back(value);
        }
        if (samples.size() < 16)
            continue;
        const FoundTones fit = findTones(samples, {1 / (reach * span), 4});
        for (const SteadyTone& tone : fit.model.tones) {
            const double cycles = reach * std::abs(tone.frequency);
            if (cycles > 0.5 && beatsItsSlowAliases(samples, reach, fit, tone))
                refinement = std::max(refinement, std::ceil(2.2 * cycles));
        }
    }
    return refinement;
}

} // namespace

bool isLogOfChanges(const Array& rows) {
    const Index count = rows.shape()[0];
    if (count < 8 || isComplex(rows.dtype()))
        return false;
    const Array copy = rows.copy(DType::Float64);
    const Index width = copy.size() / count;
    const double* const values = copy.data<double>();
    for (Index column = 0; column < width; ++column) {
        double other = values[column];
        for (Index row = 1; row < count; ++row) {
            const double value = values[row * width + column];
            other = other == values[column] ? value : other;
            if (value != values[column] && value != other)
                return false;
        }
    }
    // The last row may only mark the end.
    for (Index row = 1; row + 1 < count; ++row) {
        if (std::equal(values + (row - 1) * width, values + row * width, values + row * width))
            return false;
    }
    return true;
}

TimeGrid gridForTimes(const Array& rows, std::span<const double> times, double step, bool areUneven, GapRemedy remedy) {
    const std::vector<double> steps = sortedTimeSteps(times);
    const double span = times.back() - times.front();
    const auto count = static_cast<double>(times.size());
    const double mostPoints = std::max(0x1p22, 32 * count);
    const bool holdsEdges = remedy == GapRemedy::Hold && (areUneven || isLogOfChanges(rows));
    areUneven |= remedy == GapRemedy::Fit && strayFromGrid(times, step);
    TimeGrid grid{step};
    if (!steps.empty() && (areUneven || holdsEdges)) {
        grid.step = stepForUnevenTimes(steps);
        if (holdsEdges)
            grid.step = steps[steps.size() / 10] / 16;
        else if (remedy != GapRemedy::Fit && grid.step > 0.9 * step)
            grid.step = step;
        // A few close rows must not make the grid endless.
        grid.step = std::max(grid.step, std::min(steps[steps.size() / 2], span / std::min(mostPoints / 2, 64 * count)));
        if (remedy == GapRemedy::Fit && span / grid.step < mostPoints)
            grid.step = std::max(grid.step / refinementForFastTones(rows, times, grid.step), 1.001 * span / mostPoints);
    }
    if (span / grid.step > mostPoints)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("The times are nearly all gap: {} rows, mostly {:.3g} apart, with up to {:.3g} between "
                                "them.",
                                count, steps[steps.size() / 2], steps.back()),
                    "Take one stretch of rows (--excerpt-start, --excerpt-length), or correct a stray time.");

    for (const double time : times) {
        const double position = (time - times.front()) / grid.step;
        grid.positions.push_back(areUneven || holdsEdges ? position : std::round(position));
    }
    grid.length = std::llround(grid.positions.back()) + 1;
    return grid;
}

} // namespace fftx
