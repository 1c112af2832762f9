#include "paint/DiagramPainter.h"

#include "paint/CurvePainter.h"
#include "scene/Diagram.h"

#include <QPainter>

#include <cmath>

namespace fftx {
namespace {

constexpr double leastDiagramType = 7;

class MarkPainter {
public:
    MarkPainter(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const PlotType& type,
                const Theme& theme, bool isVector)
        : m_painter(painter), m_type(type), m_theme(theme), m_area(plot.area), m_isVector(isVector) {
        // A picture that was made for another size is stretched until its successor comes.
        const bool isBare = isBareDiagram(*picture.plan);
        const Interval x = isBare ? picture.viewport.x : plot.viewport.x;
        const Interval y = isBare ? picture.viewport.y : Interval{plot.vertical.high, plot.vertical.low};
        m_origin = {x.low, y.low};
        m_scale = {m_area.width() / x.size(), m_area.height() / y.size()};
    }

    void operator()(const DiagramPath& path) const {
        QList<QLineF> lines;
        lines.reserve(path.points.size());
        for (qsizetype i = 1; i < path.points.size(); ++i) {
            if (const auto line = clippedLine({at(path.points[i - 1]), at(path.points[i])}, m_area))
                lines.push_back(*line);
        }
        QPen pen(colourOf(path.ink), path.width, Qt::SolidLine, Qt::SquareCap, Qt::RoundJoin);
        if (path.isDashed)
            pen.setDashPattern({3, 4});
        if (m_isVector)
            pen.setCapStyle(Qt::RoundCap);
        m_painter.setPen(pen);
        // Qt fills separate lines a hundred times as fast as it strokes a path that crosses itself.
        if (!m_isVector && !path.isDashed)
            return m_painter.drawLines(lines);
        QPolygonF run;
        for (qsizetype i = 0; i < lines.size(); ++i) {
            run << lines[i].p1();
            if (i + 1 == lines.size() || lines[i + 1].p1() != lines[i].p2())
                m_painter.drawPolyline(std::exchange(run, {}) << lines[i].p2());
        }
    }

    void operator()(const DiagramArrow& arrow) const {
        const auto line = clippedLine({at(arrow.line.p1()), at(arrow.line.p2())}, m_area);
        const double length = line ? line->length() : 0;
        if (!line || !(length > 0.05))
            return;
        const double head = std::min(3 + 3 * arrow.width, 0.45 * length);
        const QPointF along = (line->p2() - line->p1()) / length;
        const QPointF aside = QPointF(-along.y(), along.x()) * 0.42 * head;
        const QPointF neck = line->p2() - head * along;
        const QColor colour = colourOf(arrow.ink);
        m_painter.setPen(QPen(colour, std::min(arrow.width, 0.6 + head / 3), Qt::SolidLine, Qt::FlatCap));
        m_painter.drawLine(QLineF(line->p1(), neck + 0.3 * head * along));
        fillWith(colour);
        m_painter.drawConvexPolygon(QPolygonF({line->p2(), neck + aside, neck - aside}));
    }

    void operator()(const DiagramDot& dot) const {
        const QPointF centre = at(dot.centre);
        if (!m_area.adjusted(-0.5, -0.5, 0.5, 0.5).contains(centre) || !std::isfinite(centre.x() + centre.y()))
            return;
        if (dot.ringWidth > 0) {
            m_painter.setPen(QPen(colourOf(dot.ink), dot.ringWidth));
            m_painter.setBrush(Qt::NoBrush);
        } else {
            fillWith(colourOf(dot.ink));
        }
        m_painter.drawEllipse(centre, dot.radius, dot.radius);
    }

    void operator()(const DiagramBox& box) const {
        fillWith(colourOf(box.ink));
        if (const QRectF shown = at(box.box) & m_area; !shown.isEmpty())
            m_painter.drawRoundedRect(shown, box.cornerRadius, box.cornerRadius);
    }

    void operator()(const DiagramImage& image) const { m_painter.drawImage(at(image.box), image.image); }

    void operator()(const DiagramText& text) const {
        const TextRole role = text.isBold ? TextRole::Heading : TextRole::Label;
        const double natural = m_type.width(text.text, role);
        const double wanted = text.size / plotTypeSize;
        const double room = text.room > 0 ? std::min(text.room, m_area.width()) : m_area.width();
        const double scale = std::min(wanted, room / std::max(natural, 1.0));
        const QPointF anchor = at(text.anchor);
        if (scale * plotTypeSize < leastDiagramType || !m_area.adjusted(-1, -1, 1, 1).contains(anchor))
            return;
        const auto shareBefore = [&](Qt::Alignment start, Qt::Alignment end) {
            return text.alignment & start ? 0 : text.alignment & end ? 1 : 0.5;
        };
        const QSizeF size = QSizeF(natural, plotTextHeight) * scale;
        const double left = anchor.x() - shareBefore(Qt::AlignLeft, Qt::AlignRight) * size.width();
        m_painter.save();
        m_painter.translate(std::max(m_area.left(), std::min(left, m_area.right() - size.width())),
                            anchor.y() - shareBefore(Qt::AlignTop, Qt::AlignBottom) * size.height());
        m_painter.scale(scale, scale);
        if (text.hasBacking)
            m_painter.fillRect(QRectF(-1.5, 1, natural + 3, plotTextHeight - 2), m_theme.base);
        m_painter.setFont(m_type.font(role));
        m_painter.setPen(colourOf(text.ink));
        m_painter.drawText(QPointF(0, (plotTextHeight + m_type.metrics(role).capHeight()) / 2), text.text);
        m_painter.restore();
    }

private:
    QPointF at(QPointF place) const {
        const QPointF offset = place - m_origin;
        return m_area.topLeft() + QPointF(offset.x() * m_scale.x(), offset.y() * m_scale.y());
    }
    QRectF at(const QRectF& box) const { return QRectF(at(box.topLeft()), at(box.bottomRight())).normalized(); }

    void fillWith(const QColor& colour) const {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(colour);
    }

    QColor colourOf(Ink ink) const {
        const QColor& paper = m_theme.base;
        const QColor full = ink.colour == Ink::Text    ? m_theme.text
                            : ink.colour == Ink::Muted ? m_theme.mutedText
                            : ink.colour == Ink::Rule  ? m_theme.border
                            : ink.colour == Ink::Paper ? paper
                                                       : m_theme.series(ink.colour);
        const auto mixed = [&](int from, int to) { return qRound(from + (to - from) * ink.strength); };
        return {mixed(paper.red(), full.red()), mixed(paper.green(), full.green()), mixed(paper.blue(), full.blue())};
    }

    QPainter& m_painter;
    const PlotType& m_type;
    const Theme& m_theme;
    QRectF m_area;
    bool m_isVector;
    QPointF m_origin;
    QPointF m_scale;
};

} // namespace

void paintDiagram(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const PlotType& type,
                  const Theme& theme, bool isVector) {
    const MarkPainter paint(painter, picture, plot, type, theme, isVector);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const DiagramMark& mark : picture.diagram->marks)
        std::visit(paint, mark);
    painter.restore();
}

} // namespace fftx
