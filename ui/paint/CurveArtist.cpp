#include "paint/CurveArtist.h"

#include "paint/CurvePainter.h"
#include "paint/QuickStrokes.h"

#include <QPainter>
#include <QPainterPath>
#include <QWidget>

#include <algorithm>

namespace fftx {
namespace {

/// A full screen is a projector, where a thin line is lost.
double curvePenWidthOn(const QPainter& painter) {
    const auto* widget = dynamic_cast<const QWidget*>(painter.device());
    return widget && widget->window()->isFullScreen() ? 2 : 1.25;
}

} // namespace

CurveArtist::CurveArtist(QPainter& painter, const PlotGeometry& plot, const Curve& curve, QColor colour)
    : m_painter(painter), m_plot(plot), m_area(plot.area), m_colour(colour), m_penWidth(curvePenWidthOn(painter)) {
    // The level of an empty bin is minus infinity; far below the plot draws the same.
    const double reach = 1e3 * m_area.height();
    const auto onPage = [&](double place, double value) {
        const QPointF point = plot.pointOf({place, value});
        return QPointF(point.x(), std::clamp(point.y(), m_area.top() - reach, m_area.bottom() + reach));
    };
    // A dead channel is marked along the floor, or it would paint over all the others.
    const bool isAllNan =
        std::ranges::all_of(curve.points, [](const CurvePoint& point) { return std::isnan(point.high); });
    const double nanTop = isAllNan ? m_area.bottom() - 4 : m_area.top();
    for (const CurvePoint& point : curve.points) {
        const QPointF top = onPage(point.place, point.isHidden ? NAN : point.high);
        m_strokes.push_back({top.x(), top.y(), onPage(point.place, point.low).y()});
        if (std::isnan(point.high) && top.x() >= m_area.left() && top.x() <= m_area.right())
            m_nanMarks.push_back({top.x(), nanTop, top.x(), m_area.bottom()});
    }
    m_spacing = curve.isExact && m_strokes.size() > 1 ? closestSpacing() : curve.isExact ? m_area.width() : 0;
}

bool CurveArtist::isNoisy() const {
    double turns = 0;
    for (std::size_t i = 1; i + 1 < m_strokes.size(); ++i) {
        const double before = m_strokes[i].top - m_strokes[i - 1].top;
        const double after = m_strokes[i + 1].top - m_strokes[i].top;
        const bool isTurn = before * after < 0 && std::abs(before) > 2 && std::abs(after) > 2;
        turns += isTurn || m_strokes[i].bottom - m_strokes[i].top > 4 ? 1 : 0;
    }
    return turns > 0.25 * m_area.width();
}

CurveArtist CurveArtist::lonePoints() const {
    constexpr double leastRoom = 16;
    std::vector<CurveStroke> points;
    for (std::size_t i = 0; i < m_strokes.size(); ++i) {
        if (isAlone(i))
            points.push_back(m_strokes[i]);
    }
    // Among many that are drawn, one that happens to stand alone is noise.
    constexpr std::ptrdiff_t mostAmongFew = 24;
    const std::ptrdiff_t drawn = std::ssize(m_strokes) - std::ranges::count_if(m_strokes, &CurveStroke::isGap);
    if (drawn > mostAmongFew || static_cast<double>(points.size()) * leastRoom > m_area.width())
        points.clear();
    CurveArtist lone(*this, std::move(points), m_area);
    lone.m_spacing = leastRoom;
    return lone;
}

CurveArtist CurveArtist::crest() const {
    constexpr double reach = 2.5;
    std::vector<CurveStroke> tops;
    for (const CurveStroke& stroke : m_strokes) {
        const CurveStroke top{stroke.x, stroke.top, stroke.top};
        if (tops.empty() || tops.back().isGap() || top.isGap() ||
            std::floor(top.x / reach) != std::floor(tops.back().x / reach))
            tops.push_back(top);
        else if (top.top < tops.back().top)
            tops.back() = top;
    }
    // The flanks of a peak are followed point by point, or it would look wider than it is.
    std::vector<CurveStroke> points;
    for (const CurveStroke& top : tops) {
        if (!points.empty() && std::abs(top.top - points.back().top) > 14) {
            const double floor = std::max(top.top, points.back().top);
            for (auto stroke = strokeAfter(points.back().x) + 1; stroke < strokeAfter(top.x); ++stroke)
                points.push_back({stroke->x, std::min(floor, stroke->top), std::min(floor, stroke->top)});
        }
        points.push_back(top);
    }
    CurveArtist line(*this, std::move(points), m_area);
    line.m_penWidth *= 0.8;
    return line;
}

CurveArtist CurveArtist::between(double left, double right) const {
    const auto first = strokeAfter(left);
    const auto last = strokeAfter(right);
    return {*this,
            {first - (first == m_strokes.begin() ? 0 : 1), last + (last == m_strokes.end() ? 0 : 1)},
            m_area & QRectF(left, m_area.top(), right - left, m_area.height())};
}

Interval CurveArtist::heightsAt(double x) const {
    const auto to = strokeAfter(x);
    if (to == m_strokes.begin() || to == m_strokes.end())
        return {NAN, NAN};
    const CurveStroke& from = *(to - 1);
    const double share = (x - from.x) / (to->x - from.x);
    return {std::lerp(from.top, to->top, share), std::lerp(from.bottom, to->bottom, share)};
}

void CurveArtist::markNan() const {
    m_painter.setPen(QPen(QColor(nanColour), 1.5, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawLines(m_nanMarks);
}

void CurveArtist::drawLonePoints() const {
    m_painter.setPen(QPen(m_colour, 2 * m_penWidth, Qt::SolidLine, Qt::RoundCap));
    for (std::size_t i = 0; i < m_strokes.size(); ++i) {
        const QPointF point(m_strokes[i].x, m_strokes[i].top);
        if (isAlone(i) && m_area.contains(point))
            m_painter.drawPoint(point);
    }
}

void CurveArtist::drawDots(bool isVector, bool isBold, std::span<const CurveArtist* const> above) const {
    const double radius = isBold ? std::clamp(m_spacing / 2.5, 1.4 * m_penWidth, 2.6 + m_penWidth)
                                 : std::clamp(m_spacing / 3, 1.1, 1.8 + 0.8 * m_penWidth);
    // Crowded dots are too small for their corners to show, and squares are many times quicker.
    const bool areSquare = !isVector && m_spacing < 2;
    m_painter.setRenderHint(QPainter::Antialiasing, !areSquare);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(m_colour);
    for (const CurveStroke& stroke : m_strokes) {
        const QPointF centre(stroke.x, stroke.top);
        if (stroke.isGap() || !m_area.contains(centre))
            continue;
        if (areSquare) {
            m_painter.fillRect(QRectF(centre - QPointF(1, 1), QSizeF(2, 2)), m_colour);
            continue;
        }
        const auto covers = [&](const CurveArtist* other) { return other->hasPointAt(centre); };
        const double size = radius * std::sqrt(1 + 2.4 * static_cast<double>(std::ranges::count_if(above, covers)));
        m_painter.drawEllipse(centre, size, size);
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setBrush(Qt::NoBrush);
}

void CurveArtist::drawDashed() const {
    constexpr double dash = 7;
    constexpr double period = 12;
    QList<QLineF> dashes;
    double travelled = 0;
    for (std::size_t i = 1; i < m_strokes.size(); ++i) {
        const CurveStroke& from = m_strokes[i - 1];
        const auto line = clippedLine({from.x, from.middle(), m_strokes[i].x, m_strokes[i].middle()}, m_area);
        const double length = line ? line->length() : 0;
        for (int count = 0; line && length > 0 && count * period < travelled + length; ++count) {
            const double start = count * period - travelled;
            if (start + dash > 0)
                dashes.push_back({line->pointAt(std::max(start, 0.0) / length),
                                  line->pointAt(std::min(start + dash, length) / length)});
        }
        travelled = std::fmod(travelled + length, period);
    }
    m_painter.setPen(QPen(m_colour, m_penWidth, Qt::SolidLine, Qt::SquareCap));
    m_painter.drawLines(straightened(dashes));
}

void CurveArtist::drawStems(double baseValue) const {
    const double base = std::clamp(m_plot.pointOf({0, baseValue}).y(), m_area.top(), m_area.bottom());
    QList<QLineF> stems;
    for (const CurveStroke& stroke : m_strokes)
        addClipped(stems, {stroke.x, base, stroke.x, stroke.top});
    const double width = std::clamp(m_spacing / 6, m_penWidth, 1.4 * m_penWidth);
    m_painter.setPen(QPen(m_colour, width, Qt::SolidLine, Qt::FlatCap));
    m_painter.drawLines(stems);
}

void CurveArtist::drawAsPath(double opacity) const {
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

void CurveArtist::closeBeats() {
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

void CurveArtist::drawAsColumns(double opacity) {
    if (m_spacing > 0 && m_spacing <= m_penWidth && isNoisy())
        standUpJoins();
    else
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
    m_painter.setPen(QPen(faded(opacity), m_penWidth, Qt::SolidLine, Qt::SquareCap));
    m_painter.drawLines(straightened(joins));
}

CurveArtist::CurveArtist(const CurveArtist& whole, std::vector<CurveStroke> strokes, const QRectF& area)
    : m_painter(whole.m_painter), m_plot(whole.m_plot), m_area(area), m_colour(whole.m_colour),
      m_penWidth(whole.m_penWidth), m_strokes(std::move(strokes)), m_spacing(whole.m_spacing) {}

std::vector<CurveStroke>::const_iterator CurveArtist::strokeAfter(double x) const {
    return std::ranges::lower_bound(m_strokes, x, {}, &CurveStroke::x);
}

double CurveArtist::closestSpacing() const {
    const std::size_t last = m_strokes.size() - 1;
    return std::min(m_strokes[1].x - m_strokes[0].x, m_strokes[last].x - m_strokes[last - 1].x);
}

bool CurveArtist::isAlone(std::size_t stroke) const {
    return !m_strokes[stroke].isGap() && (stroke == 0 || m_strokes[stroke - 1].isGap()) &&
           (stroke + 1 == m_strokes.size() || m_strokes[stroke + 1].isGap());
}

bool CurveArtist::hasPointAt(QPointF point) const {
    const auto stroke = strokeAfter(point.x() - 1);
    return stroke != m_strokes.end() && stroke->x < point.x() + 1 && std::abs(stroke->top - point.y()) < 1;
}

QColor CurveArtist::faded(double opacity) const {
    QColor colour = m_colour;
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

void CurveArtist::addClipped(QList<QLineF>& lines, const QLineF& line) const {
    if (const auto inside = clippedLine(line, m_area))
        lines.push_back(*inside);
}

void CurveArtist::flattenSlopes() {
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

void CurveArtist::standUpJoins() {
    for (std::size_t i = 0; i + 1 < m_strokes.size(); ++i) {
        CurveStroke& here = m_strokes[i];
        const CurveStroke& after = m_strokes[i + 1];
        if (!here.isGap() && !after.isGap())
            here = {here.x, std::min(here.top, after.top), std::max(here.bottom, after.bottom)};
    }
}

void CurveArtist::fillColumns(QColor colour) const {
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
    std::vector<int> tops;
    std::vector<int> bottoms;
    for (const Interval& column : columns) {
        const auto row = [&](double y) { return qRound(std::clamp<double>(y - area.top(), 0, area.height())); };
        tops.push_back(row(column.low - thickness / 2.0));
        bottoms.push_back(row(column.high + thickness / 2.0));
    }
    m_painter.save();
    m_painter.setRenderHint(QPainter::Antialiasing, false);
    m_painter.setWorldTransform(toDevice.inverted(), true);
    paintColumns(m_painter, area.topLeft(), tops, bottoms, colour);
    m_painter.restore();
}

} // namespace fftx
