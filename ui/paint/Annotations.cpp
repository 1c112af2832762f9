#include "paint/Annotations.h"

#include "paint/CurvePainter.h"
#include "paint/PlotLabels.h"
#include "paint/Rays.h"
#include "theme/ColourMaps.h"

#include <QPainter>
#include <QPainterPath>

#include <cmath>

namespace fftx {
namespace {

/// An image may have any colour, so what is written on it is white on a dark glass in either theme.
const QColor imageGlass(0, 0, 0, 150);

QColor withAlpha(QColor colour, float alpha) {
    colour.setAlphaF(alpha);
    return colour;
}

void paintSelection(QPainter& painter, const PlotPlan& plan, QRectF selection, const PlotGeometry& plot,
                    const Theme& theme) {
    const QRectF area = plot.area;
    QRectF box = QRectF(plot.pointOf(selection.topLeft()), plot.pointOf(selection.bottomRight())).normalized();
    if (!plan.isImage)
        box = QRectF(box.left(), area.top(), std::max(box.width(), 1.0), area.height());
    box &= area;
    QColor wash = plan.isImage ? theme.base : theme.accent;
    wash.setAlphaF(plan.isImage ? 0.55F : 0.1F);
    QPainterPath washed;
    if (plan.isImage)
        washed.addRect(area);
    washed.addRect(box);
    painter.fillPath(washed, wash);
    painter.setPen(QPen(theme.accent, plan.isImage ? 1.5 : 0.8));
    if (!box.isEmpty())
        painter.drawRect(box);
}

void paintMarker(QPainter& painter, const PlacedMark& mark, const QRectF& area, bool isOnImage, const Theme& theme) {
    const QPointF point = mark.point;
    const QColor ink = isOnImage ? QColor(Qt::white) : theme.text;
    if (mark.shape == MarkShape::Cursor) {
        painter.setPen(QPen(ink, 0.9, Qt::DashLine, Qt::FlatCap));
        painter.drawLine(QLineF(point.x(), area.top(), point.x(), area.bottom()));
        if (std::isfinite(point.y()) && area.contains(point))
            painter.fillRect(QRectF(point - QPointF(2.2, 2.2), QSizeF(4.4, 4.4)), ink);
        return;
    }
    if (mark.shape == MarkShape::Harmonic) {
        QPainterPath arrow;
        arrow.addPolygon(QPolygonF({point + QPointF(0, -2), point + QPointF(-3, -7), point + QPointF(3, -7)}));
        painter.fillPath(arrow, ink);
    } else {
        const double radius = isOnImage ? 5.5 : 2.8;
        painter.setPen(QPen(imageGlass, 2.4));
        if (isOnImage)
            painter.drawEllipse(point, radius, radius);
        painter.setPen(QPen(ink, 1));
        painter.drawEllipse(point, radius, radius);
    }
    if (const QLineF leader = leaderTo(mark.box, point); !mark.lines.empty() && leader.length() > 12) {
        painter.setPen(QPen(isOnImage ? ink : theme.mutedText, 0.6));
        painter.drawLine(leader.pointAt((isOnImage ? 6 : 4) / leader.length()), leader.p2());
    }
}

void paintBacking(QPainter& painter, const QRectF& box, const QColor& colour) {
    QPainterPath backing;
    backing.addRoundedRect(box, 2.5, 2.5);
    painter.fillPath(backing, colour);
}

/// The lines themselves lie under the curves.
void paintGuideNames(QPainter& painter, const PlotPlan& plan, const PlotGeometry& plot, const PlotType& type,
                     const Theme& theme) {
    const QRectF area = plot.area;
    for (const auto& [place, name] : plan.guides) {
        const double x = plot.pointOf({place, 0}).x();
        if (plan.isImage || !(x >= area.left() && x <= area.right()))
            continue;
        PlotText text = type.at({x + 5, area.top() + 1}, plainLine(name), TextRole::Small);
        if (text.box.right() > area.right())
            text.box.moveRight(x - 5);
        if (name.empty() || !area.contains(text.box))
            continue;
        paintBacking(painter, text.box.adjusted(-2, 0, 2, 0), withAlpha(theme.base, 0.85F));
        paintText(painter, text, type, theme.text);
    }
}

} // namespace

void paintText(QPainter& painter, const PlotText& text, const PlotType& type, const QColor& colour) {
    const double baseline = (plotTextHeight + type.metrics(text.role).capHeight()) / 2;
    painter.setFont(type.font(text.role));
    painter.setPen(colour);
    if (!text.isTurned) {
        painter.drawText(text.box.topLeft() + QPointF(0, baseline), text.text);
        return;
    }
    painter.save();
    painter.translate(text.box.bottomLeft());
    painter.rotate(-90);
    painter.drawText(QPointF(0, baseline), text.text);
    painter.restore();
}

void paintTexts(QPainter& painter, const PlotGeometry& plot, const PlotType& type, const Theme& theme) {
    for (const PlotText& text : plot.texts)
        paintText(painter, text, type, text.role == TextRole::Quiet ? theme.mutedText : theme.text);
    for (const LegendKey& key : plot.keys) {
        const QColor colour = key.colour ? curveColour(theme, *key.colour) : QColor(nanColour);
        if (key.box.width() > key.box.height()) {
            painter.fillRect(key.box, colour);
            continue;
        }
        QPainterPath dot;
        dot.addEllipse(key.box);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillPath(dot, colour);
    }
}

void paintColourBar(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme) {
    const ColourTable& table = colourTable(picture.colourMap);
    const QRectF bar = plot.bar;
    // As wide as it is drawn, because viewers fade the edges of an image that they enlarge.
    QImage colours(2 * plot.bar.width(), static_cast<int>(table.size()), QImage::Format_RGB32);
    for (int row = 0; row < colours.height(); ++row)
        std::fill_n(reinterpret_cast<QRgb*>(colours.scanLine(row)), colours.width(), table[table.size() - 1 - row]);
    painter.drawImage(bar, colours);

    painter.setPen(Qt::NoPen);
    // A point at an end says that some values lie beyond it.
    for (const bool isTop : {true, false}) {
        if (!(isTop ? picture.exceedsHigh : picture.exceedsLow))
            continue;
        const double y = isTop ? bar.top() : bar.bottom();
        painter.setBrush(QColor(isTop ? table.back() : table.front()));
        painter.drawPolygon(
            QPolygonF({{bar.left(), y}, {bar.center().x(), y + (isTop ? -4.5 : 4.5)}, {bar.right(), y}}));
    }

    painter.setBrush(Qt::NoBrush);
    if (plot.histogram.isEmpty())
        return;
    QPolygonF outline{bar.bottomLeft()};
    const double barHeight = bar.height() / static_cast<double>(picture.histogram.size());
    double y = bar.bottom();
    for (double share : picture.histogram) {
        const double x = bar.left() - share * plot.histogram.width();
        outline << QPointF(x, y) << QPointF(x, y - barHeight);
        y -= barHeight;
    }
    painter.setBrush(theme.border);
    painter.drawPolygon(outline << bar.topLeft());
    painter.setBrush(Qt::NoBrush);
}

void paintMeasuredBand(QPainter& painter, Interval band, const PlotGeometry& plot, const Theme& theme) {
    const QRectF area = plot.area;
    const auto [left, right] = std::minmax({plot.pointOf({band.low, 0}).x(), plot.pointOf({band.high, 0}).x()});
    if (!(left <= area.right() && right >= area.left()))
        return;
    painter.fillRect(
        QRectF(QPointF(std::max(left, area.left()), area.top()), QPointF(std::min(right, area.right()), area.bottom())),
        withAlpha(theme.accent, 0.13F));
    painter.setPen(QPen(withAlpha(theme.accent, 0.55F), 0.8, Qt::SolidLine, Qt::FlatCap));
    for (const double x : {left, right}) {
        if (x >= area.left() && x <= area.right())
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    }
}

void paintMarks(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const PlotType& type,
                const Theme& theme) {
    const PlotPlan& plan = *picture.plan;
    if (plan.selection)
        paintSelection(painter, plan, *plan.selection, plot, theme);
    if (plan.profileLine && plan.kind == PlotKind::Input) {
        paintRays(painter, *plan.profileLine, plot, theme);
    } else if (plan.profileLine) {
        painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
        if (const auto line =
                clippedLine({plot.pointOf(plan.profileLine->p1()), plot.pointOf(plan.profileLine->p2())}, plot.area))
            painter.drawLine(*line);
    }

    paintGuideNames(painter, plan, plot, type, theme);

    const PlotLabels labels = placeLabels(picture, plot, type);
    for (const PlacedMark& mark : labels.marks)
        paintMarker(painter, mark, plot.area, plan.isImage, theme);
    for (const PlacedMark& mark : labels.marks) {
        const bool isTag = mark.shape == MarkShape::Cursor;
        if (!mark.lines.empty())
            paintBacking(painter, mark.box,
                         plan.isImage ? imageGlass
                         : isTag      ? theme.text
                                      : withAlpha(theme.base, 0.85F));
        for (const PlotText& line : mark.lines) {
            const QColor onPaper = line.role == TextRole::Quiet ? theme.mutedText : theme.text;
            paintText(painter, line, type, plan.isImage ? QColor(Qt::white) : isTag ? theme.base : onPaper);
        }
    }
    if (labels.scaleBar) {
        paintBacking(painter, labels.scaleBar->box, imageGlass);
        painter.fillRect(labels.scaleBar->bar, Qt::white);
        paintText(painter, labels.scaleBar->label, type, Qt::white);
    }
}

} // namespace fftx
