#include "pipeline/RaceLaps.h"

#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

/// Zero if the method was not timed.
double lapTime(const RaceLap& lap, ConvolutionMethod method) {
    const auto entry = std::ranges::find(lap.times, method, &MethodTime::method);
    return entry == lap.times.end() ? 0 : entry->time.medianMs;
}

} // namespace

std::optional<double> crossoverWidth(const std::vector<RaceLap>& laps, ConvolutionMethod rival) {
    std::optional<double> crossover;
    struct Lead {
        double logWidth;
        double logRatio;
    };
    std::optional<Lead> behind;
    for (const RaceLap& lap : laps) {
        if (lapTime(lap, rival) == 0 || lapTime(lap, ConvolutionMethod::Fft) == 0)
            continue;
        const Lead lead{std::log(lap.width), std::log(lapTime(lap, rival) / lapTime(lap, ConvolutionMethod::Fft))};
        if (lead.logRatio <= 0) {
            behind = lead;
            crossover.reset();
        } else if (!crossover) {
            crossover = std::exp(behind ? std::lerp(behind->logWidth, lead.logWidth,
                                                    behind->logRatio / (behind->logRatio - lead.logRatio))
                                        : lead.logWidth);
        }
    }
    return crossover;
}

std::vector<Index> raceWidths(int rank) {
    if (rank == 1)
        return {3, 9, 17, 33, 65, 129, 257, 513, 1025, 2049};
    if (rank == 2)
        return {3, 5, 7, 11, 17, 25, 37, 61};
    return {3, 5, 7, 9, 13, 17};
}

std::vector<ConvolutionMethod> raceEntrants(const std::vector<RaceLap>& laps, int rank) {
    using enum ConvolutionMethod;
    std::vector<ConvolutionMethod> methods{Fft};
    // A method that has long lost would only make the race slow.
    const bool hasLost =
        !laps.empty() && (lapTime(laps.back(), Direct) == 0 ||
                          lapTime(laps.back(), Direct) > std::max(30.0, 4 * lapTime(laps.back(), Fft)));
    if (!hasLost)
        methods.push_back(Direct);
    if (rank > 1)
        methods.push_back(Separable);
    return methods;
}

Chart raceChart(const std::vector<RaceLap>& laps, int rank, const std::string& hardware) {
    using enum ConvolutionMethod;
    Chart chart{"Time against kernel width", hardware, {"Kernel width (samples)", true}, {"Time (ms)", true}};
    for (const auto& [method, name] : {std::pair(Fft, "FFT"), {Direct, "Direct"}, {Separable, "Separable"}}) {
        ChartSeries series{.name = name, .colour = static_cast<int>(method)};
        for (const RaceLap& lap : laps) {
            if (const double time = lapTime(lap, method); time > 0)
                series.points.push_back({static_cast<double>(lap.width), time,
                                         fmt::format("{}, {} wide: {}", name, lap.width, formatMilliseconds(time))});
        }
        if (!series.points.empty())
            chart.series.push_back(std::move(series));
    }
    for (const Index width : raceWidths(rank))
        chart.x.ticks.push_back(static_cast<double>(width));
    if (const std::optional<double> width = crossoverWidth(laps, Direct)) {
        chart.title = fmt::format("The FFT beats the direct sum from a width of {:.0f}", std::ceil(*width - 1e-9));
        chart.x.rules.emplace_back(*width, "");
    }
    return chart;
}

} // namespace fftx
