#include "pipeline/Roofline.h"

#include "core/Backends.h"
#include "core/Names.h"
#include "core/Spec.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// Rises with the bandwidth until arithmetic caps it.
ChartSeries roofSeries(const std::string& name, double gbs, double gflops, double left, double right) {
    ChartSeries roof{.name = name, .hasMarkers = false};
    for (const double intensity : {left, std::clamp(gflops / gbs, left, right), right})
        roof.points.push_back({intensity, std::min(gbs * intensity, gflops)});
    return roof;
}

} // namespace

Chart rooflineChart(const DeviceRates& rates, const std::optional<TimedTransform>& transform) {
    Chart chart{.title = "Roofline of " + rates.device,
                .subtitle = "A transform appears here once it has been timed on this device",
                .x = {.title = "Operations per byte of input and output", .isLog = true},
                .y = {.title = "GFLOPS", .isLog = true}};
    // FFTW's processor can have the name of a CPU device.
    const bool isPlaced = transform && transform->route.device == rates.device &&
                          transform->route.backend != Backend::Fftw && transform->timing.gflops > 0;
    const double flops = isPlaced ? nominalFlops(transform->spec) : 0;
    const double intensity =
        isPlaced ? flops / static_cast<double>(inputBytes(transform->spec) + outputBytes(transform->spec)) : 1;
    const bool isDouble = isPlaced && transform->spec.precision == Precision::Double;
    const double peak = isDouble ? rates.doubleGflops : rates.singleGflops;
    const double left = std::min(0.25, intensity / 2);
    const double right = std::max({32.0, 2 * intensity, 4 * rates.singleGflops / rates.copyGbs});

    chart.series.push_back(roofSeries("Single", rates.copyGbs, rates.singleGflops, left, right));
    if (rates.doubleGflops > 0) {
        chart.series.push_back(roofSeries("Double", rates.copyGbs, rates.doubleGflops, left, right));
        chart.series.back().colour = 2;
        chart.series.back().pattern = 1;
    }
    // Half the bytes go up, and then half come down.
    const double transferGbs = 2 / (1 / rates.uploadGbs + 1 / rates.downloadGbs);
    chart.series.push_back(roofSeries("Transfers", transferGbs, peak, left, right));
    chart.series.back().colour = -1;
    chart.series.back().pattern = 2;
    if (!isPlaced)
        return chart;

    const auto& [spec, route, timing] = *transform;
    const double roofShare = timing.gflops / std::min(rates.copyGbs * intensity, peak);
    chart.subtitle = fmt::format("{}, {}: {}", describeTransform(spec), nameOf(spec.precision),
                                 roofShare > 1 ? "above the roof, as it may be where a cache holds the data"
                                               : formatFigure(100 * roofShare, 2) + "% of the roof");
    const auto place = [&](const std::string& name, double milliseconds, int pattern) {
        const double gflops = flops / milliseconds / 1e6;
        const std::string note =
            fmt::format("{}: {}, {} GFLOPS at {} operations per byte", name, formatMilliseconds(milliseconds),
                        formatFigure(gflops, 3), formatFigure(intensity, 2));
        chart.series.push_back(
            {.name = name, .points = {{intensity, gflops, note}}, .colour = 1, .pattern = pattern, .hasLine = false});
    };
    place(displayName(route.backend), timing.transform.medianMs, 0);
    place("With transfers", timing.upload.medianMs + timing.transform.medianMs + timing.download.medianMs, 1);
    return chart;
}

} // namespace fftx
