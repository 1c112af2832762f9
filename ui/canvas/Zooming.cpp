#include "canvas/Zooming.h"

#include <cmath>

namespace fftx {
namespace {

Interval scaledAbout(Interval interval, double centre, double factor) {
    return {centre + (interval.low - centre) * factor, centre + (interval.high - centre) * factor};
}

} // namespace

QRectF placesOfBox(const PlotGeometry& plot, const QRectF& box) {
    return QRectF(plot.placeAt(box.topLeft()), plot.placeAt(box.bottomRight())).normalized();
}

void Zooming::setValues(Interval values) const {
    if (std::isnormal(values.size()) && values.size() > 1e-12 * std::abs(values.high))
        zoom[plan.value.zoomKey] = values;
}

void Zooming::panBy(QPointF distance) const {
    const QPointF shift = plot.placeAt({}) - plot.placeAt(distance);
    const auto moved = [](Interval view, double by) { return Interval{view.low + by, view.high + by}; };
    plan.x.setViewIn(zoom, moved(plot.viewport.x, shift.x()));
    if (plan.isImage)
        plan.y.setViewIn(zoom, moved(plot.viewport.y, shift.y()));
    if (!plan.isImage && plot.viewport.values) // A range that still follows the data is left to do so.
        setValues(moved(plot.values, shift.y()));
}

void Zooming::scaleAbout(QPointF point, double factor) const {
    const QPointF centre = plot.placeAt(point);
    const bool zoomsX = point.x() >= plot.area.left() || !plan.isImage;
    // A recording is far longer than its band is wide.
    const bool keepsBand = plan.kind == PlotKind::Spectrogram && zoomsX;
    const bool zoomsY = point.y() <= plot.area.bottom() + 1 && plan.isImage && !keepsBand;
    const auto isAtLimit = [&](const PlotAxis& axis, Interval view) {
        return factor < 1 && axis.limited(scaledAbout(view, view.low, factor)).size() > view.size() * 0.999;
    };
    if (zoomsX && !isAtLimit(plan.x, plot.viewport.x))
        plan.x.setViewIn(zoom, scaledAbout(plot.viewport.x, centre.x(), factor));
    if (zoomsY && !isAtLimit(plan.y, plot.viewport.y))
        plan.y.setViewIn(zoom, scaledAbout(plot.viewport.y, centre.y(), factor));
}

void Zooming::scaleValuesAbout(QPointF point, double factor) const {
    const double share = (plot.area.bottom() + 1 - point.y()) / plot.area.height();
    setValues(scaledAbout(plot.values, plot.values.low + share * plot.values.size(), factor));
}

void Zooming::showBox(const QRectF& box) const {
    const QRectF region = placesOfBox(plot, box);
    plan.x.setViewIn(zoom, {region.left(), region.right()});
    if (plan.isImage)
        plan.y.setViewIn(zoom, {region.top(), region.bottom()});
    if (!plan.isImage && box.height() < plot.area.height())
        setValues({region.top(), region.bottom()});
}

void Zooming::dragColourRange(QPointF start, QPointF end) const {
    const QRectF bar = plot.bar;
    const double grip = (bar.bottom() - start.y()) / bar.height();
    Interval values = plot.values;
    const double shift = (start.y() - end.y()) / bar.height() * values.size();
    values.low += grip < 2.0 / 3 ? shift : 0;
    values.high += grip > 1.0 / 3 ? shift : 0;
    setValues(values);
}

void Zooming::closeInOn(QPointF place) const {
    const auto centre = [&](const PlotAxis& axis, double at, double bins) {
        const double position = axis.positionAt(at);
        const double reach = std::min(std::abs(axis.placeOf(position + bins) - at), axis.extent.size() / 4);
        axis.setViewIn(zoom, {at - reach, at + reach});
    };
    if (!plan.isImage) {
        zoom.erase(plan.value.zoomKey);
        return centre(plan.x, place.x(), 60);
    }
    // The same share of both axes keeps the image's shape.
    const double share = std::min(0.25, 40.0 / static_cast<double>(std::min(plan.x.length, plan.y.length)));
    centre(plan.x, place.x(), share * static_cast<double>(plan.x.length));
    centre(plan.y, place.y(), share * static_cast<double>(plan.y.length));
}

} // namespace fftx
