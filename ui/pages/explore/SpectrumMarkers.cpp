#include "pages/explore/SpectrumMarkers.h"

#include "filter/StartingShapes.h"
#include "pages/explore/Overlays.h"

#include <QPainter>

namespace fftx {
namespace {

constexpr double markerReach = 6;

bool isMarkable(const PlotPlan& plan) {
    return plan.kind == PlotKind::Magnitude && !plan.isImage && plan.x.bins;
}

double distanceAlongX(const ShownPlot& plot, double place, QPointF point) {
    return std::abs(plot.geometry.pointOf({place, 0}).x() - point.x());
}

/// As round as a pixel allows, and within the axis.
double roundFrequencyAt(const ShownPlot& plot, QPointF point) {
    const PlotAxis& axis = plot.plan->x;
    const double x = std::clamp<double>(point.x(), plot.geometry.area.left(), plot.geometry.area.right());
    const auto at = [&](double where) { return frequencyAtPlace(axis, plot.geometry.placeAt({where, 0}).x()); };
    const double pixel = std::max(std::abs(at(x + 1) - at(x)), std::abs(at(x) - at(x - 1)));
    return pixel > 0 ? roundedTo(at(x), std::min(pixel, std::abs(axis.bins->calibration.step))) : at(x);
}

double frequencyOfPeak(const PlotAxis& axis, QPointF place) {
    return roundedTo(frequencyAtPlace(axis, place.x()), std::abs(axis.bins->calibration.step) / 1000);
}

} // namespace

double frequencyAtPlace(const PlotAxis& axis, double place) {
    const double position = std::clamp(axis.positionAt(place), 0.0, static_cast<double>(axis.length - 1));
    const Index nearest = std::llround(position);
    return axis.bins->frequencyAt(nearest) + (position - static_cast<double>(nearest)) * axis.bins->calibration.step;
}

double placeOfFrequency(const PlotAxis& axis, double frequency) {
    const BinAxis& bins = *axis.bins;
    return axis.placeOf(bins.positionOf((frequency - bins.calibration.origin) / bins.calibration.step));
}

std::vector<double> SpectrumMarkers::startingCursors() const {
    const PlanPointer plan = m_grid.planOf(PlotKind::Magnitude);
    if (!plan || !isMarkable(*plan))
        return {};
    const Interval view = plan->x.viewIn(m_grid.zoom());
    std::vector<double> cursors;
    for (const QPointF& place : m_grid.peakPlaces()) {
        if (cursors.size() < 2 && place.x() > view.low && place.x() < view.high)
            cursors.push_back(frequencyOfPeak(plan->x, place));
    }
    while (cursors.size() < 2) {
        const double place = view.low + view.size() * static_cast<double>(cursors.size() + 1) / 3;
        cursors.push_back(roundedTo(frequencyAtPlace(plan->x, place), std::abs(plan->x.bins->calibration.step)));
    }
    return cursors;
}

std::optional<SpectrumMarkers::Drag> SpectrumMarkers::dragAt(const ShownPlot& plot, QPointF point) const {
    if (!isMarkable(*plot.plan))
        return {};
    const ViewSettings& view = m_workspace.settings().view;
    std::optional<Drag> nearest;
    double reach = markerReach;
    const auto offer = [&](double frequency, const Drag& drag) {
        if (const double distance = distanceAlongX(plot, placeOfFrequency(plot.plan->x, frequency), point);
            distance < reach)
            std::tie(nearest, reach) = std::pair(drag, distance);
    };
    for (std::size_t i = 0; i < view.cursors.size(); ++i)
        offer(view.cursors[i], {plot, i});
    for (std::size_t end = 0; view.powerBand.size() == 2 && end < 2; ++end)
        offer(view.powerBand[end], {plot, {}, view.powerBand[1 - end]});
    if (!nearest && (m_awaitsBand || !view.powerBand.empty()))
        return Drag{plot, {}, roundFrequencyAt(plot, point), true};
    return nearest;
}

void SpectrumMarkers::paint(QPainter& painter, const ShownPlot& plot) const {
    if (m_awaitsBand && isMarkable(*plot.plan))
        paintOverlayLabel(painter, plot.geometry,
                          {plot.geometry.area.center().x() - 100.0, plot.geometry.area.top() + 6.0},
                          QObject::tr("Drag across the band to measure"));
}

std::optional<Qt::CursorShape> SpectrumMarkers::cursorAt(const ShownPlot& plot, QPointF point) const {
    const std::optional<Drag> drag = dragAt(plot, point);
    if (!drag)
        return {};
    return drag->isNewBand ? Qt::IBeamCursor : Qt::SizeHorCursor;
}

void SpectrumMarkers::beginDrag(const ShownPlot& plot, QPointF point, Qt::KeyboardModifiers) {
    m_drag = dragAt(plot, point);
}

void SpectrumMarkers::continueDrag(QPointF point) {
    if (!m_drag)
        return;
    const Drag drag = *m_drag;
    double frequency = roundFrequencyAt(drag.plot, point);
    if (!drag.cursor) {
        if (distanceAlongX(drag.plot, placeOfFrequency(drag.plot.plan->x, drag.anchor), point) < 3 ||
            frequency == drag.anchor)
            return;
        m_awaitsBand = false;
        return m_workspace.adjust(QObject::tr("Band"), [&](Settings& settings) {
            settings.view.powerBand = {std::min(frequency, drag.anchor), std::max(frequency, drag.anchor)};
        });
    }
    double reach = markerReach;
    for (const QPointF& peak : m_grid.peakPlaces()) {
        if (const double distance = distanceAlongX(drag.plot, peak.x(), point); distance < reach)
            std::tie(frequency, reach) = std::pair(frequencyOfPeak(drag.plot.plan->x, peak), distance);
    }
    m_workspace.adjust(QObject::tr("Cursor"), [&](Settings& settings) {
        if (*drag.cursor < settings.view.cursors.size())
            settings.view.cursors[*drag.cursor] = frequency;
    });
}

void SpectrumMarkers::endDrag() {
    m_drag.reset();
    m_workspace.store().endAdjustment();
}

} // namespace fftx
