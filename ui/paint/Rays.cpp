#include "paint/Rays.h"

#include "paint/CurvePainter.h"

#include <QPainter>

#include <cmath>

namespace fftx {

void paintRays(QPainter& painter, const QLineF& direction, const PlotGeometry& plot, const Theme& theme) {
    constexpr int raysOnEachSide = 4;
    const QRectF area = plot.area;
    const QLineF unit = QLineF(plot.pointOf(direction.p1()), plot.pointOf(direction.p2())).unitVector();
    const QPointF along(unit.dx(), unit.dy());
    const QPointF across(-along.y(), along.x());
    const double reach = std::hypot(area.width(), area.height()) / 2;
    painter.save();
    painter.setBrush(theme.series(1));
    for (int i = -raysOnEachSide; i <= raysOnEachSide; ++i) {
        const QPointF middle = area.center() + across * reach * i / (raysOnEachSide + 1);
        const std::optional<QLineF> ray = clippedLine({middle - along * reach, middle + along * reach}, area);
        if (!ray || ray->length() < 24)
            continue;
        painter.setPen(QPen(faded(theme.series(1), 0.7), 1, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(*ray);
        const QPointF tip = ray->p2() - 3 * along;
        painter.setPen(Qt::NoPen);
        painter.drawPolygon(QPolygonF({tip, tip - 9 * along + 3.5 * across, tip - 9 * along - 3.5 * across}));
    }
    painter.restore();
}

} // namespace fftx
