#include "scene/CostPlan.h"

#include "core/Backends.h"
#include "core/Text.h"
#include "scene/DeviceName.h"
#include "scene/Diagram.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

struct CostBar {
    std::string name;
    std::optional<double> milliseconds;
    Ink ink;
};

CostBar barOf(const Result& result, const std::string& name, int colour) {
    return {name, result.cost ? std::optional(result.cost->milliseconds) : std::nullopt, {colour}};
}

std::string readingOf(const CostBar& bar, std::optional<double> quickest) {
    if (!bar.milliseconds)
        return "no time yet";
    std::string time = formatMilliseconds(*bar.milliseconds);
    if (!quickest || !(*quickest > 0) || *bar.milliseconds == *quickest)
        return time;
    const double ratio = *bar.milliseconds / *quickest;
    if (ratio < 1.05)
        return time + ", about the same";
    return fmt::format("{}, {:.{}f} times as long", time, ratio, ratio < 9.95 ? 1 : 0);
}

Diagram costDiagram(const std::vector<CostBar>& bars, const QRectF& area) {
    std::vector<double> times;
    for (const CostBar& bar : bars) {
        if (bar.milliseconds)
            times.push_back(*bar.milliseconds);
    }
    std::ranges::sort(times);
    const auto quickest = times.size() == bars.size() ? std::optional(times.front()) : std::nullopt;
    const double pitch = std::min(area.height() / static_cast<double>(bars.size()), 110.0);
    const double type = std::clamp(pitch / 5, 9.0, 17.0);
    const double width = area.width() - 32;
    QPointF corner(area.left() + 16, area.center().y() - pitch * static_cast<double>(bars.size()) / 2);

    Diagram diagram;
    for (const CostBar& bar : bars) {
        const QRectF track(corner + QPointF(0, 0.42 * pitch), QSizeF(width, 0.42 * pitch));
        const std::string reading = readingOf(bar, quickest);
        const QPointF rise(0, -0.05 * pitch);
        diagram.add(DiagramText{
            track.topLeft() + rise, plainLine(bar.name), {}, Qt::AlignLeft | Qt::AlignBottom, type, true, 0.5 * width});
        diagram.add(DiagramText{track.topRight() + rise,
                                plainLine(reading),
                                {},
                                Qt::AlignRight | Qt::AlignBottom,
                                type,
                                false,
                                0.48 * width});
        diagram.add(DiagramBox{track, {Ink::Rule, 0.2}});
        if (bar.milliseconds && times.back() > 0) {
            const QSizeF size(std::max(1.0, width * *bar.milliseconds / times.back()), track.height());
            diagram.add(DiagramBox{{track.topLeft(), size}, bar.ink});
        }
        diagram.spots.push_back({track, bar.name + ": " + reading});
        corner.ry() += pitch;
    }
    return diagram;
}

} // namespace

PlotPlan costPlan(const Scene& scene, const std::vector<PinnedTrace>& pinned) {
    const std::optional<Cost>& cost = scene.result.cost;
    std::vector<CostBar> bars;
    bars.reserve(pinned.size() + 2);
    for (const PinnedTrace& trace : pinned)
        bars.push_back(barOf(trace.result, trace.name, trace.colour));
    if (pinned.empty() && cost && cost->copyMilliseconds > 0)
        bars.push_back({"A plain copy of the data", cost->copyMilliseconds, {Ink::Muted}});

    std::string name = scene.view.traceName;
    if (name.empty() && !pinned.empty())
        name = pinned.front().nameOfCurrent;
    if (name.empty())
        name = "Transform of " + formatShape(scene.result.resolved.spec.shape) + " points";
    bars.push_back(barOf(scene.result, name, scene.view.traceColour));

    PlotPlan plan{.kind = PlotKind::Cost, .title = plotTitle(PlotKind::Cost).toStdString()};
    if (cost) {
        const bool isOneLibrary = std::ranges::all_of(pinned, [&](const PinnedTrace& trace) {
            return trace.result.cost && trace.result.cost->library == cost->library;
        });
        const bool isOneDevice = std::ranges::all_of(pinned, [&](const PinnedTrace& trace) {
            return !trace.result.cost || trace.result.cost->device == cost->device;
        });
        if (isOneDevice)
            plan.notes.push_back((isOneLibrary ? displayName(cost->library) + " on " : "on ") +
                                 plainDeviceName(cost->device).toStdString());
    }
    plan.diagram = std::make_shared<const DiagramPlan>(DiagramPlan{
        .draw = [bars](const std::vector<Array>&, const Viewport& view) { return costDiagram(bars, areaOf(view)); }});
    return plan;
}

} // namespace fftx
