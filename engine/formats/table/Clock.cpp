#include "formats/table/Clock.h"

#include "formats/gaps/ToneSearch.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

/// Lines of one slope through each run of rows between pauses.
struct RunFit {
    /// The first row of each run, and then the number of rows.
    std::vector<Index> starts;
    double step = 0;
    /// When row 0 would have been taken, for each run.
    std::vector<double> origins;
    std::vector<double> errors;

    RunFit(std::span<const double> stamps, std::vector<Index> firstRows) : starts(std::move(firstRows)) {
        // Of rows that share a stamp, only the first tells when the stamp turned.
        const auto forEachTurn = [&](std::size_t run, const auto& visit) {
            const Index first = starts[run];
            const bool hasTurns = stamps[starts[run + 1] - 1] > stamps[first];
            for (Index row = hasTurns ? first + 1 : first; row < starts[run + 1]; ++row) {
                if (!hasTurns || stamps[row] > stamps[row - 1])
                    visit(static_cast<double>(row), stamps[row] - stamps[0]);
            }
        };
        std::vector<double> middles;
        double product = 0;
        double square = 0;
        for (std::size_t run = 0; run + 1 < starts.size(); ++run) {
            double count = 0;
            double& middle = middles.emplace_back();
            double& time = origins.emplace_back();
            forEachTurn(run, [&](double row, double stamp) {
                ++count;
                middle += (row - middle) / count;
                time += (stamp - time) / count;
            });
            forEachTurn(run, [&](double row, double stamp) {
                product += (row - middle) * (stamp - time);
                square += (row - middle) * (row - middle);
            });
        }
        step = product / square;
        for (std::size_t run = 0; run < origins.size(); ++run) {
            origins[run] -= middles[run] * step;
            for (Index row = starts[run]; row < starts[run + 1]; ++row)
                errors.push_back(stamps[row] - stamps[0] - origins[run] - static_cast<double>(row) * step);
        }
    }

    Index lengthOf(std::size_t run) const { return starts[run + 1] - starts[run]; }
};

/// A loss that is shorter than the stamps' grain shows only as a lasting step in their errors.
std::vector<Index> withHiddenLosses(const RunFit& fit, double grain) {
    const auto width = static_cast<Index>(std::clamp(16 * grain / fit.step, 32.0, 1e6));
    std::vector<double> sums(fit.errors.size() + 1);
    std::partial_sum(fit.errors.begin(), fit.errors.end(), sums.begin() + 1);
    const auto riseAt = [&](Index row) {
        return (sums[row + width] - 2 * sums[row] + sums[row - width]) / static_cast<double>(width);
    };
    std::vector<Index> starts;
    for (std::size_t run = 0; run + 1 < fit.starts.size(); ++run) {
        starts.push_back(fit.starts[run]);
        const Index end = fit.starts[run + 1] - width;
        for (Index row = fit.starts[run] + width; row < end; ++row) {
            if (riseAt(row) < 0.7 * fit.step)
                continue;
            Index steepest = row;
            for (const Index stop = std::min(row + width, end); row < stop; ++row)
                steepest = riseAt(row) > riseAt(steepest) ? row : steepest;
            starts.push_back(steepest);
            row = steepest + width;
        }
    }
    starts.push_back(fit.starts.back());
    return starts;
}

/// A pause that may be a whole number of steps is taken to be. Unset if the runs would overlap.
std::optional<std::vector<double>> timesOfRuns(const RunFit& fit, double first) {
    const double variance = std::transform_reduce(fit.errors.begin(), fit.errors.end(), fit.errors.begin(), 0.0) /
                            static_cast<double>(fit.errors.size());
    std::vector<double> times;
    double lost = 0;
    for (std::size_t run = 0; run < fit.origins.size(); ++run) {
        if (run > 0) {
            const double pause = (fit.origins[run] - fit.origins[run - 1]) / fit.step;
            const auto rows = static_cast<double>(std::min(fit.lengthOf(run), fit.lengthOf(run - 1)));
            const double doubt = 8 * std::sqrt(variance / rows) / fit.step;
            if (pause < -0.5)
                return std::nullopt;
            lost += std::abs(std::remainder(pause, 1)) < doubt ? std::round(pause) : pause;
        }
        for (Index row = fit.starts[run]; row < fit.starts[run + 1]; ++row)
            times.push_back(first + (static_cast<double>(row) + lost) * fit.step);
    }
    return times;
}

struct EvenClock {
    std::vector<double> times;
    double step = 0;
    /// The stamps differ from it only by rounding, or by too little to count.
    bool explainsStamps = false;
};

/// Those with the fewest pauses first.
std::vector<EvenClock> clocksBehind(std::span<const double> stamps) {
    const Index count = std::ssize(stamps);
    std::vector<double> steps(count - 1);
    std::transform(stamps.begin() + 1, stamps.end(), stamps.begin(), steps.begin(), std::minus());
    std::ranges::sort(steps);
    const std::span positive(std::ranges::upper_bound(steps, 0.0), steps.end());
    // Rounded stamps have steps that differ by whole grains.
    double grain = positive.front();
    for (std::size_t i = 1; i < positive.size(); ++i) {
        if (const double difference = positive[i] - positive[i - 1]; difference > 2e-3 * positive.front())
            grain = std::min(grain, difference);
    }

    std::vector<EvenClock> clocks;
    std::size_t earlierRuns = 0;
    for (const double share : {0.998, 0.95, 0.8}) {
        const double usual = positive[static_cast<std::size_t>(share * static_cast<double>(positive.size() - 1))];
        std::vector<Index> starts{0};
        for (Index row = 1; row <= count; ++row) {
            if (row == count || stamps[row] - stamps[row - 1] > 1.3 * usual)
                starts.push_back(row);
        }
        if (std::exchange(earlierRuns, starts.size()) == starts.size() || 4 * std::ssize(starts) > count)
            continue;
        RunFit fit(stamps, starts);
        if (!(fit.step > 0))
            continue;
        if (const std::vector<Index> more = withHiddenLosses(fit, grain); more != starts)
            fit = RunFit(stamps, more);
        const auto [earliest, latest] = std::ranges::minmax(fit.errors);
        const double spread = latest - earliest;
        if (!(fit.step > 0 && spread < 1.5 * usual))
            continue;
        if (spread < 1e-6 * fit.step)
            break; // The stamps are their own clock.
        // Steps of one grain and of two may as well be those of exact stamps.
        const bool isDigit = std::abs(std::remainder(std::log10(grain), 1)) < 0.01 && steps.front() > 1.5 * grain;
        const bool isRounding = spread < 1.3 * grain && (steps.front() == 0 || isDigit);
        if (std::optional<std::vector<double>> times = timesOfRuns(fit, stamps.front()))
            clocks.push_back({std::move(*times), fit.step, isRounding || spread < 0.15 * fit.step});
    }
    return clocks;
}

/// How badly a signal's strongest tones, of under half a cycle each `step`, fit at these times: twice the negative log
/// likelihood, but for a constant.
double toneMisfitAt(std::span<const double> times, std::span<const double> values, double step) {
    Samples samples;
    for (std::size_t row = 0; row < times.size(); ++row) {
        if (!std::isfinite(values[row]))
            continue;
        samples.positions.push_back((times[row] - times[0]) / step);
        samples.values.emplace_back(values[row]);
    }
    if (samples.size() < 32 || !(samples.span() < 0x1p20))
        return 0;
    // The strongest tone may be too slow to tell, and with more the wrong times could make up for their error. Tones
    // that explain little of a signal are chance, and say nothing.
    const double whole = ToneFit{.residual = samples.values}.roughness();
    double misfit = 0;
    for (const std::size_t tones : {1, 3})
        misfit +=
            std::log(std::clamp(findTones(samples, {1 / samples.span(), tones}).roughness() / whole, 1e-9, 0.7)) / 2;
    return std::isfinite(misfit) ? static_cast<double>(samples.size()) * misfit : 0;
}

/// Chance does not make two such misfits differ by this much.
constexpr double clearMisfit = 40;

/// How much worse the signals fit at `times` than at the stamps.
double excessMisfitAt(std::span<const double> times, const StampedRows& rows, double step) {
    const auto within =
        std::ranges::upper_bound(rows.stamps, rows.stamps.front() + 0x1p17 * step) - rows.stamps.begin();
    double misfit = 0;
    for (const std::vector<double>& signal : rows.columns) {
        const std::size_t count = std::min<std::size_t>(within, signal.size());
        misfit += toneMisfitAt(times.first(count), signal, step) - toneMisfitAt(rows.stamps.first(count), signal, step);
    }
    return misfit;
}

} // namespace

std::optional<std::vector<double>> clockBehind(const StampedRows& rows, bool triesAny) {
    std::optional<std::vector<double>> chosen;
    double least = 0;
    for (EvenClock& clock : clocksBehind(rows.stamps)) {
        if (!clock.explainsStamps && !triesAny)
            continue;
        // True jitter may show a tone above half the rate. Rounding repeats, so there one would only imitate harmonics.
        const double misfit = clock.explainsStamps ? excessMisfitAt(clock.times, rows, clock.step) - clearMisfit
                                                   : excessMisfitAt(clock.times, rows, clock.step / 8) + clearMisfit;
        if (misfit < least) {
            least = misfit - clearMisfit;
            chosen = std::move(clock.times);
        }
    }
    return chosen;
}

bool stampsBeatEvenTimes(const StampedRows& rows, double step) {
    const double mean = (rows.stamps.back() - rows.stamps.front()) / static_cast<double>(rows.stamps.size() - 1);
    std::vector<double> even(StampedRows::mostRows);
    std::ranges::generate(even, [mean, row = 0.0]() mutable { return mean * row++; });
    return excessMisfitAt(even, rows, step) > clearMisfit;
}

} // namespace fftx
