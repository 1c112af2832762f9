#include "pages/filter/FilterCanvas.h"

#include "analysis/Cells.h"
#include "analysis/Units.h"

#include <QMouseEvent>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

const PlotOverlays noOverlays;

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

} // namespace

FilterCanvas::FilterCanvas(PlotRenderer& renderer, Zoom& zoom, QWidget* parent)
    : PlotCanvas(renderer, zoom, noOverlays, parent), m_sharedZoom(zoom) {}

const PlotGeometry& FilterCanvas::shownLayout() const {
    if (LayoutKey key = layoutKey(); key != m_layout.first)
        m_layout = {std::move(key), shownGeometry()};
    return m_layout.second;
}

Viewport FilterCanvas::viewportToOrder() const {
    if (LayoutKey key = layoutKey(); key != m_viewport.first)
        m_viewport = {std::move(key),
                      picture() && picture()->plan == plan() ? shownLayout().viewport : wantedViewport()};
    return m_viewport.second;
}

void FilterCanvas::setShot(std::shared_ptr<const Shot> shot) {
    m_shot = std::move(shot);
    setPicture(m_shot ? m_shot->picture : nullptr);
    if (underMouse())
        readAt(mapFromGlobal(QPointF(QCursor::pos())) / unitSize());
}

void FilterCanvas::mouseMoveEvent(QMouseEvent* event) {
    PlotCanvas::mouseMoveEvent(event);
    readAt(event->position() / unitSize());
}

void FilterCanvas::readAt(QPointF point) {
    // A new layout can move the plot from under a resting cursor.
    if (!showsData() || !QRectF(shownLayout().area).contains(point)) {
        emit readoutChanged({});
        return;
    }
    const PlotGeometry& plot = shownLayout();
    const PlotPlan& plan = *m_shot->plot.plan;
    const QPointF place = plot.placeAt(point);
    std::vector<std::string> parts{coordinateUnder(plan.x, place.x())};
    if (plan.isImage)
        parts.front() = fmt::format("({}, {})", coordinateUnder(plan.y, place.y()), parts.front());
    for (const Frame& frame : m_shot->frames)
        parts.push_back(formatQuantity(cellUnder(frame, place), plan.value.unit, 4));
    for (std::size_t i = 0; i < m_shot->bare->curves.size(); ++i) {
        const Curve& curve = m_shot->bare->curves[i];
        const auto nearest = std::ranges::min_element(
            curve.points, {}, [&](const CurvePoint& candidate) { return std::abs(candidate.place - place.x()); });
        if (curve.colour < 0 || nearest == curve.points.end())
            continue;
        if (plan.showsGaps && std::isnan(nearest->high))
            parts.emplace_back("not measured");
        else
            parts.push_back(
                formatQuantity(plan.isSpectrum || nearest->high > -nearest->low ? nearest->high : nearest->low,
                               plan.layers[i].shownUnit.value_or(plan.value.unit), 4));
    }
    if (!m_shot->gain.values.isNull())
        parts.push_back(fmt::format("gain {:.3f}", cellUnder(m_shot->gain, place)));
    emit readoutChanged(plainLine(fmt::format("{}", fmt::join(parts, "   "))));
}

} // namespace fftx
