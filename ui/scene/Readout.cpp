#include "scene/Readout.h"

#include "analysis/Cells.h"
#include "analysis/Units.h"
#include "scene/Diagram.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

namespace fftx {
namespace {

/// Bounds the time that one movement of the mouse can take.
constexpr double mostBinsAcrossTrace = 1 << 17;
constexpr double mostBinsAcrossImage = 256;

std::optional<double> valueAt(const PlotSource& source, Quantity quantity, Index x, Index y, const Lookup& lookUp) {
    const auto frame = lookUp({source.product, FrameRequest{source.section, quantity, {x, x + 1}, {y, y + 1}}});
    return frame ? std::optional(frame->values.value({0, 0}).real()) : std::nullopt;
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
std::optional<std::pair<Index, Index>> binAtPoint(const PlotPlan& plan, const Layer& layer, const PlotGeometry& plot,
                                                  QPointF point, const Lookup& lookUp) {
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
    const std::optional<Frame> frame = lookUp({source.product, request});
    if (!frame)
        return {};
    const Array cells = frame->values.copy(DType::Float64);
    const std::span values(cells.data<double>(), cells.size());
    // A fault hides its neighbours, but a trace draws what was measured beside a gap.
    const double sizeOfNan = plan.showsGaps && !plan.isImage ? -1 : HUGE_VAL;
    const auto size = [&](double value) { return std::isnan(value) ? sizeOfNan : std::abs(value); };
    const Index strongest = std::ranges::max_element(values, {}, size) - values.begin();
    return std::pair(request.x.begin + strongest % request.width, request.y.begin + strongest / request.width);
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

std::string describeValue(const PlotPlan& plan, const Readout& reading, double value, const Lookup& lookUp) {
    const Layer& layer = *reading.layer;
    const std::string unit = layer.shownUnit.value_or(plan.value.unit);
    std::string text = unit.starts_with("dB") ? withDecimals(value, 2) + ' ' + unit : formatQuantity(value, unit, 7);
    if (plan.showsGaps && std::isnan(value))
        text = "not measured";
    if (const auto bin = reading.bin) {
        const std::optional<Frame> strongest = plan.strongest ? lookUp({*plan.strongest}) : std::nullopt;
        const auto turn =
            plan.phaseTurn && layer.bins ? plan.phaseTurn(layer.bins->section, reading.x, reading.y) : 1.0;
        const double degrees = plan.kind == PlotKind::Phase ? value : std::arg(*bin * turn) * 180 / std::numbers::pi;
        const std::string phase =
            std::abs(*bin) <= (strongest ? plan.roundOff * strongest->values.value({0}).real() : 0)
                ? "no phase (round-off)"
                : fmt::format("phase {}°{}", withDecimals(degrees, 1), plan.phaseTurn ? " about the centre" : "");
        text =
            (plan.kind == PlotKind::Phase ? describeBinLevel(plan, layer, reading.x, *bin, 7) : text) + "   " + phase;
    }
    return layer.label.empty() ? text : layer.label + ": " + text;
}

/// A tone between bins is higher than either, and an image splits a wave between two spots. So the bin that stands for
/// a peak also gives that peak, in the words of its label.
std::string describePeakAt(const Picture& picture, const Readout& reading) {
    const PlotPlan& plan = *picture.plan;
    const auto isAt = [&](const PlotAxis& axis, double position, Index bin, double sign) {
        const double place = axis.bins ? axis.bins->positionOf(sign * static_cast<double>(axis.bins->signedBinAt(bin)))
                                       : static_cast<double>(bin);
        return std::abs(position - place) <= 0.5 + 1e-6;
    };
    for (const PeakMark& peak : picture.peaks) {
        if (!peak.place || !reading.layer->isMeasured || peak.layerChannel != reading.layer->channel)
            continue;
        const auto isRead = [&](double sign) {
            return isAt(plan.x, plan.x.positionAt(peak.place->x()), reading.x, sign) &&
                   (!plan.isImage || isAt(plan.y, peak.place->y(), reading.y, sign));
        };
        const bool isSplit = plan.isImage && reading.layer->source.section.halvedAxis >= 0;
        const bool addsTwin = isSplit && plan.binScale && plan.binScale->scale != Scale::Raw;
        if (isRead(1) || (isSplit && plan.fixedAxes.empty() && isRead(-1)))
            return fmt::format("peak at {}{}: {}", peak.frequency, addsTwin ? ", with its twin" : "", peak.level);
    }
    return {};
}

double cellUnder(const Frame& frame, QPointF place) {
    const auto cell = [](Span span, Index count, double position) {
        return Cells{span, count}.cellOf(std::clamp<Index>(std::llround(position), span.begin, span.end - 1));
    };
    const Shape& shape = frame.values.shape();
    return frame.values.value({cell(frame.y, shape[0], place.y()), cell(frame.x, shape[1], place.x())}).real();
}

std::string coordinateUnder(const PlotAxis& axis, double place) {
    const double value = axis.first + std::round(axis.positionAt(place)) * axis.step;
    return formatQuantity(value, axis.unit, digitsToResolve(value, axis.step));
}

Readout readDrawnCells(const Picture& picture, QPointF place) {
    const Picture& bare = picture.bare ? *picture.bare : picture;
    const PlotPlan& plan = *bare.plan;
    std::vector<std::string> parts{coordinateUnder(plan.x, place.x())};
    if (plan.isImage)
        parts.front() = fmt::format("({}, {})", coordinateUnder(plan.y, place.y()), parts.front());
    for (const Frame& frame : bare.frames)
        parts.push_back(
            (plan.isSpectrum && frame.values.size() < frame.x.size() * frame.y.size() && plan.kind != PlotKind::Phase
                 ? "up to "
                 : "") +
            formatQuantity(cellUnder(frame, place) * plan.layers.front().factor, plan.value.unit, 4));
    for (std::size_t i = 0; i < bare.curves.size(); ++i) {
        const Curve& curve = bare.curves[i];
        const auto nearest = std::ranges::min_element(
            curve.points, {}, [&](const CurvePoint& candidate) { return std::abs(candidate.place - place.x()); });
        if (curve.colour < 0 || nearest == curve.points.end())
            continue;
        const auto text = [&](double value) {
            return formatQuantity(value, plan.layers[i].shownUnit.value_or(plan.value.unit), 4);
        };
        if (plan.showsGaps && std::isnan(nearest->high))
            parts.emplace_back("not measured");
        else if (curve.isExact || nearest->low == nearest->high)
            parts.push_back(text(nearest->high));
        else
            parts.push_back((plan.isSpectrum ? "up" : text(nearest->low)) + " to " + text(nearest->high));
    }
    if (!picture.gain.values.isNull())
        parts.push_back(fmt::format("gain {:.3f}", cellUnder(picture.gain, place)));
    return {plainLine(fmt::format("{}", fmt::join(parts, "   "))), {place.x(), NAN}};
}

} // namespace

std::string withDecimals(double value, int decimals) {
    const std::string text = fmt::format("{:.{}f}", value, decimals);
    return text.find_first_not_of("-0.") == std::string::npos ? fmt::format("{:.{}f}", 0.0, decimals) : text;
}

std::string describeBinLevel(const PlotPlan& plan, const Layer& layer, Index x, std::complex<double> bin, int digits) {
    const std::optional<BinScale>& scale = plan.binScale;
    if (!scale)
        return "magnitude " + formatQuantity(std::abs(bin), "", digits);
    const double root = std::abs(bin) * scale->levels.gainAt(plan.x.bins && plan.x.bins->isOneSided ? x : 0);
    return levelNoun(scale->scale) + " " +
           formatQuantity(scale->levels.squared ? root * root : root, layer.levelUnit, digits);
}

Readout readPlot(const Picture& picture, const PlotGeometry& plot, QPointF point, const Lookup& lookUp) {
    if (!QRectF(plot.area).contains(point))
        return {};
    if (picture.diagram) {
        const DiagramSpot* spot = picture.diagram->spotAt(plot.placeAt(point));
        return spot ? Readout{plainLine(spot->reading), {NAN, NAN}} : Readout();
    }
    const PlotPlan& plan = *picture.plan;
    std::vector<std::pair<Readout, double>> readings;
    for (std::size_t i = 0; i < plan.layers.size() && !plan.readsDrawnCells; ++i) {
        const Layer& layer = plan.layers[i];
        const auto bin = binAtPoint(plan, layer, plot, point, lookUp);
        if (!bin)
            continue;
        const auto [x, y] = *bin;
        const std::optional<double> cell = valueAt(layer.source, layer.quantity, x, y, lookUp);
        const std::optional<double> real =
            layer.bins ? valueAt(*layer.bins, Quantity::Real, x, y, lookUp) : std::nullopt;
        const std::optional<double> imaginary =
            layer.bins ? valueAt(*layer.bins, Quantity::Imaginary, x, y, lookUp) : std::nullopt;
        if (!cell)
            continue;
        const double value = *cell * layer.factor;
        const double place = plan.x.placeOf(layer.offset + static_cast<double>(x) * layer.stretch);
        Readout reading{{}, {place, plan.isImage ? static_cast<double>(y) : value}, &layer, x, y};
        if (real && imaginary && !layer.isPinned) // The plan cannot tell the level of a pinned bin.
            reading.bin.emplace(*real, *imaginary);
        readings.emplace_back(reading, value);
    }
    if (readings.size() < plan.layers.size() || readings.empty())
        return readDrawnCells(picture, plot.placeAt(point));

    // Of several traces, the one nearest to the cursor is read.
    auto [nearest, value] = std::ranges::min(readings, {}, [&](const auto& reading) {
        const double distance = QLineF(plot.pointOf(reading.first.place), point).length();
        return !std::isnan(distance) ? distance : plan.showsGaps ? HUGE_VAL : 0;
    });
    const Layer& layer = *nearest.layer;
    std::vector<std::string> parts;
    if (layer.stretch == 1 && layer.offset == std::round(layer.offset) && (plan.x.bins ? layer.offset == 0 : true) &&
        nearest.x < plan.x.length)
        parts = describeBin(plan, nearest.x + std::llround(layer.offset), nearest.y);
    else // A pinned result with bins of its own.
        parts = {formatQuantity(plan.x.first + plan.x.positionAt(nearest.place.x()) * plan.x.step, plan.x.unit, 7)};
    parts.push_back(describeValue(plan, nearest, value, lookUp));
    if (std::string peak = describePeakAt(picture, nearest); !peak.empty())
        parts.push_back(std::move(peak));
    nearest.text = plainLine(fmt::format("{}", fmt::join(parts, "   ")));
    return nearest;
}

} // namespace fftx
