#include "scene/Diagram.h"

#include <algorithm>

namespace fftx {

const DiagramSpot* Diagram::spotAt(QPointF place) const {
    const auto found = std::ranges::find_if(spots, [&](const DiagramSpot& spot) { return spot.box.contains(place); });
    return found == spots.end() ? nullptr : &*found;
}

bool isBareDiagram(const PlotPlan& plan) {
    return plan.diagram && !plan.diagram->hasAxes;
}

QRectF areaOf(const Viewport& viewport) {
    return {viewport.x.low, viewport.y.low, viewport.x.size(), viewport.y.size()};
}

QTransform fittedInto(const QRectF& box, const QRectF& shown, Qt::AspectRatioMode mode) {
    double across = box.width() / shown.width();
    double up = box.height() / shown.height();
    if (mode != Qt::IgnoreAspectRatio)
        across = up = std::min(across, up);
    // Set outright, because QTransform::scale() takes a very small factor for zero.
    return {
        across, 0, 0, -up, box.center().x() - across * shown.center().x(), box.center().y() + up * shown.center().y()};
}

} // namespace fftx
