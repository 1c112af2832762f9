#include "scene/Readout.h"

#include "analysis/SectionLine.h"
#include "analysis/Units.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

namespace fftx {
namespace {

/// Bounds the time that one movement of the mouse can take.
constexpr double mostBinsAcrossTrace = 1 << 17;
constexpr double mostBinsAcrossImage = 256;

const Array* readyArray(const PlotSource& source) {
    return source.array ? source.array->peek() : nullptr;
}

/// The positions between two ends, or else the one nearest to them.
Span positionsBetween(double a, double b, Index length, double most) {
    const double middle = (a + b) / 2;
    const double half = std::min(std::abs(b - a), most) / 2;
    const auto clamped = [&](double position) {
        return static_cast<Index>(std::clamp(position, 0.0, static_cast<double>(length - 1)));
    };
    if (half < 0.5)
        return {clamped(std::round(middle)), clamped(std::round(middle)) + 1};
    return {clamped(std::ceil(middle - half)), clamped(std::floor(middle + half)) + 1};
}

/// The x and y positions of the layer's bin that stands for a point.
std::pair<Index, Index> binAtPoint(const PlotPlan& plan, const Layer& layer, const PlotGeometry& plot, QPointF point) {
    const bool isAveraged = plan.isImage && layer.quantity == Quantity::MeanReal;
    const QPointF reach = isAveraged ? QPointF() : QPointF(1, 1);
    const QPointF from = plot.placeAt(point - reach);
    const QPointF to = plot.placeAt(point + reach);
    const auto position = [&](QPointF place) { return (plan.x.positionAt(place.x()) - layer.offset) / layer.stretch; };
    const PlotSource& source = layer.bins && plan.kind == PlotKind::Phase ? *layer.bins : layer.source;
    FrameRequest request{source.section, layer.quantity == Quantity::Imaginary || layer.quantity == Quantity::Real
                                             ? layer.quantity
                                             : Quantity::Magnitude};
    if (plan.kind == PlotKind::Phase)
        request.quantity = Quantity::Magnitude;
    request.x = positionsBetween(position(from), position(to), source.section.axes[source.section.xAxis].length,
                                 plan.isImage ? mostBinsAcrossImage : mostBinsAcrossTrace);
    if (plan.isImage)
        request.y = positionsBetween(from.y(), to.y(), plan.y.length, mostBinsAcrossImage);
    request.width = static_cast<int>(request.x.size());
    request.height = static_cast<int>(request.y.size());
    const Array cells = renderFrame(*readyArray(source), request).values.copy(DType::Float64);
    const std::span values(cells.data<double>(), cells.size());
    // A fault hides its neighbours, but a trace draws what was measured beside a gap.
    const double sizeOfNan = plan.showsGaps && !plan.isImage ? -1 : HUGE_VAL;
    const auto size = [&](double value) { return std::isnan(value) ? sizeOfNan : std::abs(value); };
    const Index strongest = std::ranges::max_element(values, {}, size) - values.begin();
    return {request.x.begin + strongest % request.width, request.y.begin + strongest / request.width};
}

/// In the unit that the plot shows.
double shownValue(const Layer& layer, std::complex<double> bin) {
    switch (layer.quantity) {
    case Quantity::Magnitude: return std::abs(bin);
    case Quantity::Decibels: return 20 * layer.factor * std::log10(std::abs(bin));
    case Quantity::Phase: return layer.factor * std::arg(bin);
    case Quantity::Imaginary: return bin.imag();
    default: return layer.factor * bin.real();
    }
}

std::string coordinateText(const PlotAxis& axis, Index position) {
    const double step = axis.bins ? axis.bins->calibration.step : axis.step;
    const double value =
        axis.bins ? axis.bins->frequencyAt(position) : axis.first + static_cast<double>(position) * step;
    return formatQuantity(value, axis.bins ? axis.bins->calibration.unit : axis.unit, digitsToResolve(value, step));
}

std::vector<std::string> describeBin(const PlotPlan& plan, Index x, Index y) {
    const auto number = [](const PlotAxis& axis, Index position) {
        return axis.bins ? axis.bins->signedBinAt(position) : position;
    };
    const char* noun = plan.isSpectrum ? "bin" : plan.isImage ? "pixel" : "sample";
    // Rows come first, as in NumPy.
    std::vector<std::string> parts{plan.isImage ? fmt::format("{} ({}, {})", noun, number(plan.y, y), number(plan.x, x))
                                                : fmt::format("{} {}", noun, number(plan.x, x))};
    const auto isCalibrated = [](const PlotAxis& axis) {
        return !(axis.bins ? axis.bins->calibration.unit : axis.unit).empty() || axis.step != 1;
    };
    if (!isCalibrated(plan.x) && !(plan.isImage && isCalibrated(plan.y)))
        return parts;
    parts.push_back(plan.isImage ? fmt::format("({}, {})", coordinateText(plan.y, y), coordinateText(plan.x, x))
                                 : coordinateText(plan.x, x));

    const bool isPlane = plan.isImage && plan.x.bins && plan.y.bins;
    if (isPlane && plan.x.bins->calibration.unit == plan.y.bins->calibration.unit) {
        const std::complex<double> wave(plan.x.bins->frequencyAt(x), plan.y.bins->frequencyAt(y));
        if (std::abs(wave) > 0) {
            parts.push_back("period " + formatPeriod(std::abs(wave), plan.x.bins->calibration.unit));
            parts.push_back(fmt::format("angle {}°", withDecimals(std::arg(wave) * 180 / std::numbers::pi, 1)));
        }
    } else if (const auto& bins = plan.x.bins ? plan.x.bins : plan.y.bins; bins && !isPlane) {
        if (const double frequency = bins->frequencyAt(plan.x.bins ? x : y); frequency != 0)
            parts.push_back("period " + formatPeriod(frequency, bins->calibration.unit));
    }
    return parts;
}

std::string describeValue(const PlotPlan& plan, const Layer& layer, double value, Index x, Index y) {
    const std::string unit = layer.shownUnit.value_or(plan.value.unit);
    std::string text = unit.starts_with("dB") ? withDecimals(value, 2) + ' ' + unit : formatQuantity(value, unit, 7);
    if (plan.showsGaps && std::isnan(value))
        text = "not measured";
    const Array* bins = layer.bins ? readyArray(*layer.bins) : nullptr;
    if (bins) {
        const std::complex<double> bin = sectionValue(*bins, layer.bins->section, x, y);
        const double* strongest = plan.strongest ? plan.strongest->peek() : nullptr;
        const double degrees = plan.kind == PlotKind::Phase ? value : std::arg(bin) * 180 / std::numbers::pi;
        const std::string phase = std::abs(bin) <= (strongest ? plan.roundOff * *strongest : 0)
                                      ? "no phase (round-off)"
                                      : fmt::format("phase {}°", withDecimals(degrees, 1));
        text = (plan.kind == PlotKind::Phase ? describeBinLevel(plan, layer, x, bin, 7) : text) + "   " + phase;
    }
    return layer.label.empty() ? text : layer.label + ": " + text;
}

} // namespace

std::string withDecimals(double value, int decimals) {
    const std::string text = fmt::format("{:.{}f}", value, decimals);
    return text.find_first_not_of("-0.") == std::string::npos ? fmt::format("{:.{}f}", 0.0, decimals) : text;
}

std::string describeBinLevel(const PlotPlan& plan, const Layer& layer, Index x, std::complex<double> bin, int digits) {
    const BinScale* scale = plan.binScale ? plan.binScale->peek() : nullptr;
    if (!scale)
        return "magnitude " + formatQuantity(std::abs(bin), "", digits);
    const double root = std::abs(bin) * scale->levels.gainAt(plan.x.bins && plan.x.bins->isOneSided ? x : 0);
    return levelNoun(scale->scale) + " " +
           formatQuantity(scale->levels.squared ? root * root : root, layer.levelUnit, digits);
}

Readout readPlot(const PlotPlan& plan, const PlotGeometry& plot, QPointF point) {
    struct Reading {
        const Layer* layer;
        Index x;
        Index y;
        double value;
        QPointF place;
    };
    std::vector<Reading> readings;
    for (const Layer& layer : plan.layers) {
        const Array* array = readyArray(layer.source);
        if (!array)
            continue;
        const auto [x, y] = binAtPoint(plan, layer, plot, point);
        const double value = shownValue(layer, sectionValue(*array, layer.source.section, x, y));
        const double place = plan.x.placeOf(layer.offset + static_cast<double>(x) * layer.stretch);
        readings.push_back({&layer, x, y, value, {place, plan.isImage ? static_cast<double>(y) : value}});
    }
    if (readings.empty() || !QRectF(plot.area).contains(point))
        return {};

    // Of several traces, the one nearest to the cursor is read.
    const Reading nearest = std::ranges::min(readings, {}, [&](const Reading& reading) {
        const double distance = QLineF(plot.pointOf(reading.place), point).length();
        return !std::isnan(distance) ? distance : plan.showsGaps ? HUGE_VAL : 0;
    });
    const Layer& layer = *nearest.layer;
    std::vector<std::string> parts;
    if (layer.stretch == 1 && layer.offset == std::round(layer.offset) && (plan.x.bins ? layer.offset == 0 : true) &&
        nearest.x < plan.x.length)
        parts = describeBin(plan, nearest.x + std::llround(layer.offset), nearest.y);
    else // A pinned result with bins of its own.
        parts = {formatQuantity(plan.x.first + plan.x.positionAt(nearest.place.x()) * plan.x.step, plan.x.unit, 7)};
    parts.push_back(describeValue(plan, layer, nearest.value, nearest.x, nearest.y));
    return {plainLine(fmt::format("{}", fmt::join(parts, "   "))), nearest.place, &layer, nearest.x, nearest.y};
}

} // namespace fftx
