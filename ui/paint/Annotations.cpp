#include "paint/Annotations.h"

#include "paint/CurvePainter.h"
#include "theme/ColourMaps.h"

#include <QPainter>
#include <QPainterPath>

namespace fftx {
namespace {

/// Returns the width that the text took.
int drawElided(QPainter& painter, const QRect& box, const QString& text) {
    const QFontMetrics metrics(painter.font());
    const QString shown = metrics.elidedText(text, Qt::ElideRight, box.width());
    if (!shown.isEmpty())
        painter.drawText(QPoint(box.left(), box.top() + plotLineHeight - 5), shown);
    return metrics.horizontalAdvance(shown);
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

QLineF leaderTo(const QRectF& label, QPointF point) {
    return {point,
            {std::clamp(point.x(), label.left(), label.right()), std::clamp(point.y(), label.top(), label.bottom())}};
}

/// The first place around a point where a label fits inside the plot and covers no other.
std::optional<QRectF> placeLabel(QPointF point, QSizeF size, const QRectF& area, const std::vector<QRectF>& taken) {
    constexpr double gap = 7;
    const double centred =
        std::max(area.left() + 2, std::min(point.x() - size.width() / 2, area.right() - 2 - size.width()));
    const double above = point.y() - gap - size.height();
    std::vector<QPointF> corners{QPointF(centred, above), QPointF(point.x() + gap, above + gap),
                                 QPointF(point.x() + gap, point.y() - size.height() / 2),
                                 QPointF(point.x() - gap - size.width(), point.y() - size.height() / 2)};
    for (int step = 1; step <= 8; ++step)
        corners.emplace_back(centred, above - step * 14);
    for (int step = 1; step <= 4; ++step) {
        for (const double top : {std::max(area.top() + 2, above), point.y() - size.height() / 2}) {
            corners.emplace_back(point.x() + gap + step * 12, top);
            corners.emplace_back(point.x() - gap - size.width() - step * 12, top);
        }
    }
    for (const QPointF corner : corners) {
        const QRectF box(corner, size);
        const auto isInTheWay = [&](const QRectF& other) {
            return other.intersects(box) || (!other.contains(point) && clippedLine(leaderTo(box, point), other));
        };
        if (area.contains(box) && std::ranges::none_of(taken, isInTheWay))
            return box;
    }
    return {};
}

void paintPeaks(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme) {
    constexpr int lineHeight = 13;
    const bool isImage = picture.plan->isImage;
    QFont font = plotFont();
    font.setPixelSize(plotTypeSize - 1);
    painter.setFont(font);
    const QFontMetrics metrics(font);

    std::vector<std::pair<QPointF, const PeakMark*>> inView;
    std::vector<QRectF> taken;
    for (const PeakMark& peak : picture.peaks) {
        const QPointF point = peak.place ? plot.pointOf(*peak.place) : QPointF(-1, -1);
        if (!QRectF(plot.area).contains(point))
            continue;
        const double radius = isImage ? 5.5 : 3.2;
        painter.setPen(QPen(isImage ? QColor(Qt::white) : theme.text, 1.1));
        painter.drawEllipse(point, radius, radius);
        inView.emplace_back(point, &peak);
        taken.emplace_back(point - QPointF(3, 3), QSizeF(6, 6));
    }
    QColor backing = theme.base;
    backing.setAlphaF(0.85F);
    for (const auto& [point, peak] : inView) {
        int width = 0;
        for (const std::string& line : peak->caption)
            width = std::max(width, metrics.horizontalAdvance(plainLine(line)) + 6);
        const auto box =
            placeLabel(point, QSize(width, lineHeight * static_cast<int>(peak->caption.size()) + 2), plot.area, taken);
        if (!box)
            continue;
        taken.push_back(*box);
        if (const QLineF leader = leaderTo(*box, point); leader.length() > 12) {
            painter.setPen(QPen(isImage ? QColor(Qt::white) : theme.mutedText, 0.6));
            painter.drawLine(leader.pointAt(4 / leader.length()), leader.p2());
        }
        painter.fillRect(*box, backing);
        double baseline = box->top() - 2;
        for (const std::string& line : peak->caption) {
            const QString text = plainLine(line).replace(u'-', u'−');
            painter.setPen(&line == &peak->caption.front() ? theme.text : theme.mutedText);
            baseline += lineHeight;
            painter.drawText(QPointF(box->center().x() - metrics.horizontalAdvance(text) / 2.0, baseline), text);
        }
    }
}

} // namespace

void paintHeader(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme) {
    const PlotPlan& plan = *picture.plan;
    std::vector<std::pair<QString, QColor>> legend;
    for (const Layer& layer : plan.layers) {
        if (!layer.label.empty() && !plan.isImage)
            legend.emplace_back(plainLine(layer.label), curveColour(theme, layer.colour));
    }
    if (picture.hasNan)
        legend.emplace_back(plan.showsGaps ? QStringLiteral("not measured") : QStringLiteral("NaN or Inf"),
                            QColor(nanColour));

    QRect line(plot.header.topLeft(), QSize(plot.header.width(), plotLineHeight));
    painter.setFont(plotFont(QFont::DemiBold));
    painter.setPen(theme.text);
    line.setLeft(line.left() + drawElided(painter, line, plainLine(plan.title)) + plotTypeSize);

    painter.setFont(plotFont());
    int wanted = 0;
    for (const auto& entry : legend)
        wanted += legendWidth(entry.first);
    const double squeeze = std::min(1.0, std::max(0, line.width()) / std::max(1.0, static_cast<double>(wanted)));
    int left = line.right() + 1 - static_cast<int>(wanted * squeeze);
    const int notesEnd = left;
    for (const auto& [label, colour] : legend) {
        const int width = static_cast<int>(legendWidth(label) * squeeze);
        const int swatch = squeeze < 1 ? 6 : 13;
        painter.fillRect(QRectF(left + swatch - 3, line.top() + 7.5, swatch, 3), colour);
        drawElided(painter, QRect(left + 2 * swatch + 1, line.top(), width - 2 * swatch - 1, plotLineHeight), label);
        left += width;
    }

    if (plot.header.height() > plotLineHeight)
        line = plot.header.adjusted(0, plotLineHeight, 0, 0);
    else
        line.setRight(notesEnd);
    std::vector<std::string> notes = plan.notes;
    notes.insert(notes.end(), picture.notes.begin(), picture.notes.end());
    painter.setPen(theme.mutedText);
    drawElided(painter, line, joinedNotes(notes));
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
        painter.drawPolygon(QPolygonF({{bar.left(), y}, {bar.center().x(), y + (isTop ? -6 : 6)}, {bar.right(), y}}));
    }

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

void paintMarks(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme) {
    const PlotPlan& plan = *picture.plan;
    if (plan.selection)
        paintSelection(painter, plan, *plan.selection, plot, theme);
    if (plan.profileLine) {
        painter.setPen(QPen(Qt::white, 1, Qt::DashLine));
        if (const auto line =
                clippedLine({plot.pointOf(plan.profileLine->p1()), plot.pointOf(plan.profileLine->p2())}, plot.area))
            painter.drawLine(*line);
    }
    paintPeaks(painter, picture, plot, theme);
}

} // namespace fftx
