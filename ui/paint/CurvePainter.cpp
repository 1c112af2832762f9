#include "paint/CurvePainter.h"

#include "scene/Colouring.h"

#include <QPainter>
#include <QPainterPath>
#include <QWidget>

#include <cmath>

namespace fftx {
namespace {

/// A full screen is a projector, where a thin line is lost.
double curvePenWidthOn(const QPainter& painter) {
    const auto* widget = dynamic_cast<const QWidget*>(painter.device());
    return widget && widget->window()->isFullScreen() ? 2 : 1.25;
}

/// A point of a curve on the page, where `top` is not below `bottom`. A gap has NaN for both.
struct CurveStroke {
    double x = 0;
    double top = 0;
    double bottom = 0;

    bool isGap() const { return std::isnan(top); }
    double middle() const { return (top + bottom) / 2; }
};

class CurveArtist {
public:
    CurveArtist(QPainter& painter, const PlotGeometry& plot, const Curve& curve, QColor colour)
        : m_painter(painter), m_plot(plot), m_area(plot.area), m_colour(colour) {
        // The level of an empty bin is minus infinity; far below the plot draws the same.
        const double reach = 1e3 * m_area.height();
        const auto onPage = [&](double place, double value) {
            const QPointF point = plot.pointOf({place, value});
            return QPointF(point.x(), std::clamp(point.y(), m_area.top() - reach, m_area.bottom() + reach));
        };
        for (const CurvePoint& point : curve.points) {
            const QPointF top = onPage(point.place, point.isHidden ? NAN : point.high);
            m_strokes.push_back({top.x(), top.y(), onPage(point.place, point.low).y()});
            if (std::isnan(point.high) && top.x() >= m_area.left() && top.x() <= m_area.right())
                m_nanMarks.push_back({top.x(), m_area.top(), top.x(), m_area.bottom()});
        }
        m_spacing = curve.isExact && m_strokes.size() > 1 ? closestSpacing() : curve.isExact ? m_area.width() : 0;
    }

    /// Whether the bins are far enough apart to be told from each other.
    bool isSparse() const { return m_spacing >= 6; }

    void markNan() const {
        m_painter.setPen(QPen(QColor(nanColour), 1.5, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLines(m_nanMarks);
    }

    /// A sample between two gaps has no line to show it.
    void drawLonePoints() const {
        m_painter.setPen(QPen(m_colour, 2 * m_penWidth, Qt::SolidLine, Qt::RoundCap));
        for (std::size_t i = 0; i < m_strokes.size(); ++i) {
            const QPointF point(m_strokes[i].x, m_strokes[i].top);
            const bool isAlone =
                (i == 0 || m_strokes[i - 1].isGap()) && (i + 1 == m_strokes.size() || m_strokes[i + 1].isGap());
            if (isAlone && !m_strokes[i].isGap() && m_area.contains(point))
                m_painter.drawPoint(point);
        }
    }

    void drawDots(bool isVector) const {
        const double radius = std::clamp(m_spacing / 3, 1.1, 2.8);
        // Crowded dots are too small for their corners to show, and squares are many times quicker.
        const bool areSquare = !isVector && m_spacing < 2;
        m_painter.setRenderHint(QPainter::Antialiasing, !areSquare);
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(m_colour);
        for (const CurveStroke& stroke : m_strokes) {
            const QPointF centre(stroke.x, stroke.top);
            if (stroke.isGap() || !m_area.contains(centre))
                continue;
            if (areSquare)
                m_painter.fillRect(QRectF(centre - QPointF(1, 1), QSizeF(2, 2)), m_colour);
            else
                m_painter.drawEllipse(centre, radius, radius);
        }
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.setBrush(Qt::NoBrush);
    }

    void drawStems(double baseValue) const {
        const double base = std::clamp(m_plot.pointOf({0, baseValue}).y(), m_area.top(), m_area.bottom());
        QList<QLineF> stems;
        for (const CurveStroke& stroke : m_strokes)
            addClipped(stems, {stroke.x, base, stroke.x, stroke.top});
        m_painter.setPen(QPen(m_colour, m_penWidth, Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLines(stems);
    }

    /// One zigzag through every extreme, which is small in a file and stays a curve in an editor.
    void drawAsPath(double opacity) const {
        QPainterPath path;
        std::optional<QPointF> last;
        const auto goTo = [&](QPointF point) {
            if (const auto line = last && *last != point ? clippedLine({*last, point}, m_area) : std::nullopt) {
                if (path.isEmpty() || path.currentPosition() != line->p1())
                    path.moveTo(line->p1());
                path.lineTo(line->p2());
            }
            last = point;
        };
        for (const CurveStroke& stroke : m_strokes) {
            if (stroke.isGap()) {
                last.reset();
                continue;
            }
            const bool comesFromBelow = last && last->y() > stroke.middle();
            goTo({stroke.x, comesFromBelow ? stroke.bottom : stroke.top});
            goTo({stroke.x, comesFromBelow ? stroke.top : stroke.bottom});
        }
        m_painter.setPen(QPen(faded(opacity), m_penWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.drawPath(path);
    }

    /// Where a cycle takes only about two columns, some hold only its crest or its trough, and the beat between
    /// the two looks like modulation. A true line would cover those columns from both sides. A column that is short at
    /// both ends, or spans much less than its neighbours, is a real dropout and stays.
    void closeBeats() {
        const std::vector<CurveStroke> original = m_strokes;
        for (std::size_t i = 1; i + 1 < original.size(); ++i) {
            const CurveStroke& here = original[i];
            const CurveStroke& before = original[i - 1];
            const CurveStroke& after = original[i + 1];
            if (here.isGap() || before.isGap() || after.isGap())
                continue;
            const double height =
                std::max({before.bottom, here.bottom, after.bottom}) - std::min({before.top, here.top, after.top});
            const double top = std::min(here.top, std::max(before.top, after.top));
            const double bottom = std::max(here.bottom, std::min(before.bottom, after.bottom));
            if (here.bottom - here.top > 0.2 * height && std::min(here.top - top, bottom - here.bottom) < 0.05 * height)
                m_strokes[i] = {here.x, top, bottom};
        }
    }

    /// Qt takes seconds to stroke a noisy path with a pen wider than a pixel. Filled columns, joined by separate
    /// lines where they do not touch, look the same and take a millisecond at any width.
    void drawAsColumns(double opacity) {
        flattenSlopes();
        fillColumns(faded(opacity));
        QList<QLineF> joins;
        for (std::size_t i = 1; i < m_strokes.size(); ++i) {
            const CurveStroke& from = m_strokes[i - 1];
            const CurveStroke& to = m_strokes[i];
            if (from.isGap() || to.isGap())
                continue;
            const double start = std::clamp(to.middle(), from.top, from.bottom);
            const double end = std::clamp(start, to.top, to.bottom);
            if (start != end || from.top == from.bottom || to.top == to.bottom)
                addClipped(joins, {from.x, start, to.x, end});
        }
        m_painter.setPen(QPen(m_colour, m_penWidth, Qt::SolidLine, Qt::SquareCap));
        m_painter.drawLines(joins);
    }

private:
    double closestSpacing() const {
        const std::size_t last = m_strokes.size() - 1;
        return std::min(m_strokes[1].x - m_strokes[0].x, m_strokes[last].x - m_strokes[last - 1].x);
    }

    QColor faded(double opacity) const {
        QColor colour = m_colour;
        colour.setAlphaF(static_cast<float>(opacity));
        return colour;
    }

    void addClipped(QList<QLineF>& lines, const QLineF& line) const {
        if (const auto inside = clippedLine(line, m_area))
            lines.push_back(*inside);
    }

    /// Where the curve only passes through a cell, a smooth line through its middle beats a stair of columns.
    void flattenSlopes() {
        const std::vector<CurveStroke> original = m_strokes;
        for (std::size_t i = 0; i < original.size(); ++i) {
            const CurveStroke& here = original[i];
            const CurveStroke& before = original[i > 0 ? i - 1 : i];
            const CurveStroke& after = original[i + 1 < original.size() ? i + 1 : i];
            const bool falls = before.bottom <= here.top && here.bottom <= after.top;
            const bool rises = after.bottom <= here.top && here.bottom <= before.top;
            if (falls || rises || here.bottom - here.top < 0.7)
                m_strokes[i].top = m_strokes[i].bottom = here.middle();
        }
    }

    /// Each device column is filled once, so that a translucent colour stays even.
    void fillColumns(QColor colour) const {
        const QTransform toDevice = m_painter.deviceTransform();
        const QRect area = toDevice.mapRect(m_area).toRect();
        const int thickness = std::max(1, qRound(m_penWidth * toDevice.m11()));
        std::vector<Interval> columns(area.width(), {INFINITY, -INFINITY});
        for (std::size_t i = 0; i < m_strokes.size(); ++i) {
            const CurveStroke& stroke = m_strokes[i];
            if (!(stroke.top < stroke.bottom) || stroke.x < m_area.left() - 2 || stroke.x > m_area.right() + 2)
                continue;
            const QLineF line = toDevice.map(QLineF(stroke.x, stroke.top, stroke.x, stroke.bottom));
            const double next = i + 1 < m_strokes.size() ? toDevice.map(QPointF(m_strokes[i + 1].x, 0)).x() : line.x1();
            const auto firstColumn = [&](double x) {
                return qRound(std::min(x, area.right() + 1e3) - thickness / 2.0) - area.left();
            };
            const int end = std::min(area.width(), std::max(firstColumn(line.x1()) + thickness, firstColumn(next)));
            for (int x = std::max(0, firstColumn(line.x1())); x < end; ++x)
                columns[x] = {std::min(columns[x].low, line.y1()), std::max(columns[x].high, line.y2())};
        }
        // Qt hands each translucent rectangle to its thread pool, which costs far more than filling it here.
        std::vector<int> tops;
        std::vector<int> bottoms;
        for (const Interval& column : columns) {
            const auto row = [&](double y) { return qRound(std::clamp<double>(y - area.top(), 0, area.height())); };
            tops.push_back(row(column.low - thickness / 2.0));
            bottoms.push_back(row(column.high + thickness / 2.0));
        }
        const int firstRow = tops.empty() ? 0 : std::ranges::min(tops);
        const int endRow = tops.empty() ? 0 : std::ranges::max(bottoms);
        QImage layer =
            uninitializedImage({area.width(), std::max(0, endRow - firstRow)}, QImage::Format_ARGB32_Premultiplied);
        const QRgb ink = qPremultiply(colour.rgba());
        for (int y = firstRow; y < firstRow + layer.height(); ++y) {
            std::transform(tops.begin(), tops.end(), bottoms.begin(),
                           reinterpret_cast<QRgb*>(layer.scanLine(y - firstRow)),
                           [=](int top, int bottom) { return ((y >= top) & (y < bottom)) ? ink : 0; });
        }
        m_painter.save();
        m_painter.setRenderHint(QPainter::Antialiasing, false);
        m_painter.setWorldTransform(toDevice.inverted(), true);
        m_painter.drawImage(area.left(), area.top() + firstRow, layer);
        m_painter.restore();
    }

    QPainter& m_painter;
    const PlotGeometry& m_plot;
    QRectF m_area;
    QColor m_colour;
    double m_penWidth = curvePenWidthOn(m_painter);
    std::vector<CurveStroke> m_strokes;
    QList<QLineF> m_nanMarks;
    double m_spacing = 0;
};

} // namespace

QColor curveColour(const Theme& theme, int colour) {
    return colour < 0 ? theme.border : theme.series(colour);
}

std::optional<QLineF> clippedLine(const QLineF& line, const QRectF& box) {
    if (std::isnan(line.dx()) || std::isnan(line.dy()))
        return {};
    Interval inside{0, 1};
    const auto keepBetween = [&](double start, double change, double low, double high) {
        if (change == 0)
            return start >= low && start <= high;
        const auto [enter, leave] = std::minmax({(low - start) / change, (high - start) / change});
        inside = {std::max(inside.low, enter), std::min(inside.high, leave)};
        return inside.low < inside.high;
    };
    if (!keepBetween(line.x1(), line.dx(), box.left(), box.right()) ||
        !keepBetween(line.y1(), line.dy(), box.top(), box.bottom()))
        return {};
    return QLineF(line.pointAt(inside.low), line.pointAt(inside.high));
}

void paintCurves(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme,
                 bool isVector) {
    const PlotPlan& plan = *picture.plan;
    int coloured = 0;
    for (const Curve& curve : picture.curves) {
        // Later traces let the earlier ones show through.
        const double opacity = curve.colour >= 0 && coloured++ > 0 ? 0.7 : 1;
        CurveArtist artist(painter, plot, curve, curveColour(theme, curve.colour));
        if (!plan.isSpectrum && !isVector && !curve.isExact)
            artist.closeBeats();
        const bool isWrappedPhase = plan.rangeRule == RangeRule::Turn;
        if (artist.isSparse() && plan.isSpectrum && picture.curves.size() == 1 && plan.rangeRule != RangeRule::Signal)
            artist.drawStems(plan.rangeRule == RangeRule::Decibels ? plot.values.low : 0);
        else if (!isWrappedPhase && isVector)
            artist.drawAsPath(opacity);
        else if (!isWrappedPhase)
            artist.drawAsColumns(opacity);
        // Lines would join wrapped phases across their jumps, and miss a lone bin between hidden ones.
        if (artist.isSparse() || isWrappedPhase || (plan.kind == PlotKind::Phase && !picture.notes.empty()))
            artist.drawDots(isVector);
        if (plan.showsGaps)
            artist.drawLonePoints();
        else
            artist.markNan();
    }
}

} // namespace fftx
