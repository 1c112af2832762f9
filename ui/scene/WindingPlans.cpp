#include "scene/WorkingParts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr Index mostWoundPoints = 4096;

/// The signal with the frequency that it is wound at.
struct Winding {
    explicit Winding(const Scene& scene)
        : signal(scene, Stage::Input), frequencies(scene.output.axes[scene.xAxis]), fixed(fixedReach(scene.view)) {}

    Product productOf(const Scene& scene, Index points) const {
        if (const std::optional<double> frequency = scene.view.windingFrequency)
            return {product::Wound{signal.section, (*frequency - frequencies.origin) / frequencies.step, points},
                    {signal.product}};
        return {product::Wound{signal.section, 0, points}, {signal.product, stageOf(scene.result, Stage::Output)}};
    }

    std::string frequencyText(double cycles) const {
        const double frequency = frequencies.origin + cycles * frequencies.step;
        return formatQuantity(frequency, frequencies.unit, digitsToResolve(frequency, frequencies.step / 10));
    }

    /// Round-off reads as the zero that it stands for.
    std::string distanceText(std::complex<double> centre, double reach) const {
        return formatQuantity(std::abs(centre) < 1e-6 * reach ? 0 : std::abs(centre), signal.unit, 3);
    }

    WorkedSignal signal;
    Axis frequencies;
    std::optional<double> fixed;
};

std::optional<Diagram> refusalOfWinding(const WoundSignal& wound) {
    if (!std::isfinite(wound.cycles))
        return Diagram{.message = "The winding frequency is too high."};
    return refusalOfSpoilt(wound.reach);
}

void addWoundSignal(Diagram& diagram, const Winding& winding, const WoundSignal& wound, const QTransform& toPlaces,
                    double radius) {
    QPolygonF line;
    for (const std::complex<double> point : wound.points)
        line << toPlaces.map(pointOfComplex(point));
    const Index length = winding.signal.length;
    const bool hasDots = wound.pointsPerSample == 0 || static_cast<double>(length) <= 1.5 * radius;
    const double width = std::clamp(radius / 100 * std::sqrt(12 / (std::abs(wound.cycles) + 12)), 0.7, 2.0);
    if (wound.pointsPerSample > 0)
        diagram.add(DiagramPath{line, {signalColour, hasDots ? 0.55 : 1}, width});
    const double dot = std::clamp(radius / 6 / std::sqrt(static_cast<double>(length)), 1.1, 4.5);
    for (qsizetype i = 0; hasDots && i < line.size(); i += std::max<Index>(wound.pointsPerSample, 1))
        diagram.add(DiagramDot{line[i], dot, {signalColour}});
    if (wound.pointsPerSample == 0 && line.size() < length)
        diagram.notes.push_back(fmt::format("{} of {} samples drawn, all weighed", line.size(), length));
}

Diagram drawWinding(const Winding& winding, const WoundSignal& wound, const QRectF& area) {
    if (std::optional<Diagram> refusal = refusalOfWinding(wound))
        return std::move(*refusal);
    const double type = typeSizeFor(area);
    const bool hasCaptions = std::min(area.width(), area.height()) >= 170;
    const double reach = std::max(winding.fixed.value_or(0), wound.reach > 0 ? wound.reach : 1);
    const double margin = hasCaptions ? 0.9 * type : 2;
    const double radius = std::max(2.0, std::min(area.width(), area.height()) / 2 - margin);
    const QPointF middle = area.center();
    const QTransform toPlaces = fittedInto({middle - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)},
                                           {-reach, -reach, 2 * reach, 2 * reach});
    Diagram diagram;
    diagram.add(circlePath(middle, radius, {Ink::Rule}, 1));
    diagram.add(circlePath(middle, radius / 2, {Ink::Rule, 0.55}, 0.8));
    for (const QPointF half : {QPointF(radius, 0), QPointF(0, radius)})
        diagram.add(DiagramPath{QList<QPointF>{middle - half, middle + half}, {Ink::Rule}, 0.8});
    addWoundSignal(diagram, winding, wound, toPlaces, radius);

    const QPointF centre = toPlaces.map(pointOfComplex(wound.centre));
    const double bead = std::clamp(radius / 28, 3.0, 8.0);
    diagram.add(DiagramPath{QList<QPointF>{middle, centre}, {litColour}, bead / 2.4});
    addBead(diagram, centre, bead, {litColour});
    const std::string distance = winding.distanceText(wound.centre, wound.reach);
    const std::string frequency = winding.frequencyText(wound.cycles);
    diagram.spots.push_back({area, fmt::format("wound at {}   centre of mass {}   distance {}", frequency,
                                               complexText(wound.centre, wound.reach, 5), distance)});
    if (!hasCaptions)
        return diagram;
    const std::string turns = complexText(wound.cycles, 2);
    const QPointF line(0, 1.3 * type);
    // In the corners that the circle leaves free.
    const QRectF corners = area & QRectF(middle.x() - 1.6 * radius, area.top(), 3.2 * radius, area.height());
    const double room = corners.width() / 2 - 0.3 * radius;
    const auto write = [&](QPointF anchor, const std::string& text, Ink ink, Qt::Alignment corner, bool isBold) {
        diagram.add(DiagramText{anchor, plainLine(text), ink, corner, isBold ? 1.15 * type : 0.9 * type, isBold, room});
    };
    write(corners.topLeft(), frequency, {Ink::Text}, Qt::AlignLeft | Qt::AlignTop, true);
    write(corners.topLeft() + line, turns + (turns == "1" ? " turn" : " turns"), {Ink::Muted},
          Qt::AlignLeft | Qt::AlignTop, false);
    write(corners.bottomRight(), "centre of mass", {litColour}, Qt::AlignRight | Qt::AlignBottom, false);
    write(corners.bottomRight() - 0.85 * line, distance, {litColour}, Qt::AlignRight | Qt::AlignBottom, true);
    return diagram;
}

/// The centre of mass at `fineness` frequencies for each bin. Place p is the bin `firstBin + p`.
struct CentroidTrace {
    Winding winding;
    Index firstBin = 0;
    Index fineness = 1;
    std::optional<double> low;
    std::optional<double> high;
};

void addBinMarks(Diagram& diagram, const CentroidTrace& trace, ComplexValues centres, const Viewport& viewport,
                 double present, double reach) {
    // Cells are about a unit of the layout wide, or two.
    if (viewport.cells.width() < 7 * viewport.x.size())
        return;
    const double radius = viewport.cells.width() < 14 * viewport.x.size() ? 2 : 3.4;
    const auto last = std::min<Index>(std::llround(viewport.x.high), (std::ssize(centres) - 1) / trace.fineness);
    for (auto bin = std::max<Index>(0, std::llround(viewport.x.low)); bin <= last; ++bin) {
        const std::complex<double> centre = centres[bin * trace.fineness];
        const QPointF place(static_cast<double>(bin), std::abs(centre));
        const Ink ink{signalColour, place.x() <= present + 1e-9 ? 1 : 0.4};
        diagram.add(DiagramPath{QList<QPointF>{{place.x(), 0}, place}, ink, 1.5});
        diagram.add(DiagramDot{place, radius, ink});
        const auto cycles = static_cast<double>(bin + trace.firstBin);
        diagram.spots.push_back({{place.x() - 0.5, -1e300, 1, 2e300},
                                 fmt::format("bin {}   {}   distance {}", cycles, trace.winding.frequencyText(cycles),
                                             trace.winding.distanceText(centre, reach))});
    }
    diagram.notes.emplace_back("dots are the transform's bins");
}

Diagram drawCentroids(const CentroidTrace& trace, ComplexValues centres, const WoundSignal& wound,
                      const Viewport& viewport) {
    if (std::optional<Diagram> refusal = refusalOfWinding(wound))
        return std::move(*refusal);
    double top = 0;
    for (const std::complex<double> centre : centres)
        top = std::max(top, std::norm(centre));
    top = top > 0 ? std::sqrt(top) : 1;
    Diagram diagram{.values = {trace.low.value_or(-0.04 * top), trace.high.value_or(1.2 * top)}};
    if (!(diagram.values.size() > 0))
        diagram.values = {-0.04 * top, 1.2 * top};

    const auto fineness = static_cast<double>(trace.fineness);
    const auto indexAt = [&](double place) {
        return static_cast<Index>(std::clamp(place * fineness, 0.0, static_cast<double>(centres.size() - 1)));
    };
    const auto lineBetween = [&](double from, double to) {
        return thinnedLine(indexAt(from), indexAt(to),
                           std::llround(viewport.cells.width() * (to - from) / viewport.x.size()),
                           [&](Index i) { return QPointF(static_cast<double>(i) / fineness, std::abs(centres[i])); });
    };
    const QPointF present(wound.cycles - static_cast<double>(trace.firstBin), std::abs(wound.centre));
    const double end = viewport.x.high + 1 / fineness;
    const double reached = std::clamp(present.x(), viewport.x.low, end);
    diagram.add(DiagramPath{lineBetween(reached, end), {litColour, 0.3}, 1.3});
    QPolygonF traced = lineBetween(viewport.x.low, reached);
    if (reached == present.x() && reached >= 0 && reached * fineness <= static_cast<double>(centres.size() - 1))
        traced << present;
    diagram.add(DiagramPath{traced, {litColour}, viewport.cells.width() > 4 * viewport.x.size() ? 2.2 : 1.2});

    const Interval values = viewport.values.value_or(diagram.values);
    diagram.add(
        DiagramPath{QList<QPointF>{{present.x(), values.low}, {present.x(), values.high}}, {Ink::Muted}, 0.9, true});
    addBead(diagram, present, 5.5, {litColour});
    addBinMarks(diagram, trace, centres, viewport, present.x(), wound.reach);
    diagram.add(DiagramText{.anchor = {present.x(), values.high},
                            .text = plainLine(trace.winding.frequencyText(wound.cycles)),
                            .alignment = Qt::AlignTop,
                            .isBold = true,
                            .hasBacking = true});
    return diagram;
}

} // namespace

void planWinding(const Scene& scene, PlotPlan& plan) {
    const Winding winding(scene);
    const auto draw = [winding](const std::vector<Array>& arrays, const Viewport& viewport) {
        return drawWinding(winding, WoundSignal(arrays[0]), areaOf(viewport));
    };
    const auto tabulate = [winding](const std::vector<Array>& arrays) {
        const WoundSignal wound(arrays[0]);
        if (wound.pointsPerSample == 0 && std::ssize(wound.points) < winding.signal.length)
            throw Error(ErrorCode::Usage, "The winding holds only some of this many samples.",
                        fmt::format("Take up to {} of them, or save the centre of mass.", mostWoundPoints));
        std::vector<std::complex<double>> samples;
        for (Index i = 0; i < std::ssize(wound.points); i += std::max<Index>(wound.pointsPerSample, 1))
            samples.push_back(wound.points[i]);
        std::vector table{countingColumn("Sample", samples.size())};
        addComplexColumns(table, "Wound at " + winding.frequencyText(wound.cycles), winding.signal.unit, samples);
        return table;
    };
    plan.diagram = std::make_shared<const DiagramPlan>(
        DiagramPlan{{winding.productOf(scene, mostWoundPoints)}, draw, tabulate, false, 1});
}

void planCentroid(const Scene& scene, PlotPlan& plan) {
    // Winding faster moves steadily to the right, whatever order and scale the spectrum is shown in.
    ViewSettings view = scene.view;
    view.frequencyAxis = FrequencyAxis::Linear;
    view.rawOrder = false;
    const Scene even(scene.result, view);
    plan.x = even.plotAxis(even.output, even.xAxis, false);
    even.applyBand(plan.x, 0);

    const Winding winding(scene);
    plan.value = {.name = "Distance from the middle", .unit = winding.signal.unit};
    // The range of levels is in other units, except where the spectrum is not on show.
    const bool takesRange =
        view.linear && !view.plots.empty() && std::ranges::count(view.plots, PlotKind::Magnitude) == 0;
    const CentroidTrace trace{winding, plan.x.bins.value().signedBinAt(0),
                              std::clamp<Index>(16384 / winding.signal.length, 8, 32),
                              takesRange ? view.rangeLow : std::nullopt, takesRange ? view.rangeHigh : std::nullopt};
    const Product centres{product::Centroids{winding.signal.section, static_cast<double>(trace.firstBin),
                                             static_cast<double>(trace.firstBin + plan.x.length - 1),
                                             (plan.x.length - 1) * trace.fineness + 1},
                          {winding.signal.product}};
    const auto draw = [trace](const std::vector<Array>& arrays, const Viewport& viewport) {
        return drawCentroids(trace, complexValuesOf(arrays[0]), WoundSignal(arrays[1]), viewport);
    };
    const auto tabulate = [trace](const std::vector<Array>& arrays) {
        const ComplexValues values = complexValuesOf(arrays[0]);
        const Axis& axis = trace.winding.frequencies;
        std::vector table{countingColumn(withUnit("Frequency", axis.unit), values.size(),
                                         axis.origin + static_cast<double>(trace.firstBin) * axis.step,
                                         axis.step / static_cast<double>(trace.fineness))};
        addComplexColumns(table, "Centre of mass", trace.winding.signal.unit, values);
        return table;
    };
    plan.diagram =
        std::make_shared<const DiagramPlan>(DiagramPlan{{centres, winding.productOf(scene, 0)}, draw, tabulate, true});
}

} // namespace fftx
