#include "paint/QuickStrokes.h"

#include "scene/Colouring.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace fftx {

QList<QLineF> straightened(const QList<QLineF>& lines) {
    constexpr double tolerance = 0.08;
    QList<QLineF> merged;
    Interval slopes; // Those that keep the last line close to all the points that it has replaced.
    for (const QLineF& line : lines) {
        const bool continues = !merged.empty() && merged.back().p2() == line.p1();
        const QPointF reach = continues ? line.p2() - merged.back().p1() : QPointF();
        if (reach.x() > 0 && reach.y() >= slopes.low * reach.x() && reach.y() <= slopes.high * reach.x()) {
            merged.back().setP2(line.p2());
        } else {
            merged.push_back(line);
            slopes = {-HUGE_VAL, HUGE_VAL};
        }
        const QLineF& last = merged.back();
        slopes = last.dx() > 0 ? Interval{std::max(slopes.low, (last.dy() - tolerance) / last.dx()),
                                          std::min(slopes.high, (last.dy() + tolerance) / last.dx())}
                               : Interval{HUGE_VAL, -HUGE_VAL};
    }
    return merged;
}

void paintColumns(QPainter& painter, QPoint corner, const std::vector<int>& tops, const std::vector<int>& bottoms,
                  QColor colour) {
    const int width = static_cast<int>(tops.size());
    const int firstRow = tops.empty() ? 0 : std::ranges::min(tops);
    const int rows = tops.empty() ? 0 : std::max(0, std::ranges::max(bottoms) - firstRow);
    Index filled = 0;
    for (int x = 0; x < width; ++x)
        filled += std::max(0, bottoms[x] - tops[x]);
    // A smooth curve has columns only at its crests, which do not repay an image of all that lies between them.
    if (colour.alpha() == 255 && 20 * filled < Index{width} * rows) {
        for (int x = 0; x < width; ++x) {
            if (tops[x] < bottoms[x])
                painter.fillRect(corner.x() + x, corner.y() + tops[x], 1, bottoms[x] - tops[x], colour);
        }
        return;
    }
    // Qt hands each translucent rectangle to its thread pool, which costs far more than filling it here.
    QImage layer = uninitializedImage({width, rows}, QImage::Format_ARGB32_Premultiplied);
    const QRgb ink = qPremultiply(colour.rgba());
    for (int y = firstRow; y < firstRow + layer.height(); ++y) {
        std::transform(tops.begin(), tops.end(), bottoms.begin(), reinterpret_cast<QRgb*>(layer.scanLine(y - firstRow)),
                       [=](int top, int bottom) { return ((y >= top) & (y < bottom)) ? ink : 0; });
    }
    painter.drawImage(corner.x(), corner.y() + firstRow, layer);
}

} // namespace fftx
