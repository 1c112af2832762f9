#include "paint/PlotRenderer.h"

#include "paint/Annotations.h"
#include "paint/CurvePainter.h"
#include "paint/DiagramPainter.h"
#include "scene/Diagram.h"

#include <QPainter>

#include <cmath>

namespace fftx {
namespace {

void paintImageOf(QPainter& painter, const Picture& picture, const PlotGeometry& plot) {
    const Viewport& made = picture.viewport;
    const QRectF target =
        QRectF(plot.pointOf({made.x.low, made.y.low}), plot.pointOf({made.x.high, made.y.high})).normalized();
    const QRectF shown = target & plot.area;
    const double xScale = picture.image.width() / target.width();
    const double yScale = picture.image.height() / target.height();
    if (made.x == plot.viewport.x && made.y == plot.viewport.y)
        painter.drawImage(QRectF(plot.area), picture.image);
    else if (!shown.isEmpty())
        painter.drawImage(shown, picture.image,
                          QTransform::fromScale(xScale, yScale).mapRect(shown.translated(-target.topLeft())));
}

/// Draws the grid, the axes and their ticks.
class RulePainter {
public:
    RulePainter(QPainter& painter, const PlotGeometry& plot, bool isVector)
        : m_painter(painter), m_plot(plot), m_area(plot.area), m_isVector(isVector) {}

    void drawGrid(const QColor& colour) const {
        QList<QLineF> lines;
        for (const double place : m_plot.xTicks.places)
            lines.emplace_back(xOf(place), m_area.top(), xOf(place), m_area.bottom());
        for (const double place : m_plot.yTicks.places)
            lines.emplace_back(m_area.left(), yOf(place, m_plot.vertical), m_area.right(), yOf(place, m_plot.vertical));
        draw(lines, colour);
    }

    void drawAxes(const QColor& colour) const {
        QList<QLineF> lines{{m_area.topLeft(), m_area.bottomLeft()}, {m_area.bottomLeft(), m_area.bottomRight()}};
        forEachTick(m_plot.xTicks, [&](double place, double length) {
            lines.emplace_back(xOf(place), m_area.bottom(), xOf(place), m_area.bottom() + length);
        });
        forEachTick(m_plot.yTicks, [&](double place, double length) {
            const double y = yOf(place, m_plot.vertical);
            lines.emplace_back(m_area.left() - length, y, m_area.left(), y);
        });
        draw(lines, colour);
    }

    void drawBarTicks(const QColor& colour) const {
        QList<QLineF> lines;
        const double x = QRectF(m_plot.bar).right();
        forEachTick(m_plot.barTicks, [&](double place, double length) {
            lines.emplace_back(x, yOf(place, m_plot.values), x + length, yOf(place, m_plot.values));
        });
        draw(lines, colour);
    }

    void drawFrame(const QRectF& box, const QColor& colour) const {
        draw({{box.topLeft(), box.topRight()},
              {box.topRight(), box.bottomRight()},
              {box.bottomLeft(), box.bottomRight()},
              {box.topLeft(), box.bottomLeft()}},
             colour);
    }

private:
    double xOf(double place) const { return m_plot.pointOf({place, 0}).x(); }
    double yOf(double place, Interval view) const {
        return m_area.bottom() - (place - view.low) / view.size() * m_area.height();
    }

    template <class Use>
    static void forEachTick(const Ticks& ticks, const Use& use) {
        for (const double place : ticks.places)
            use(place, 3.5);
        for (const double place : ticks.minorPlaces)
            use(place, 2.0);
    }

    /// Whole device pixels keep rules sharp and equal at any scale.
    void draw(const QList<QLineF>& lines, const QColor& colour) const {
        const double pixels = std::max(1.0, std::round(0.7 * m_painter.deviceTransform().m11()));
        QPen pen(colour, m_isVector ? 0.7 : pixels, Qt::SolidLine, Qt::SquareCap);
        pen.setCosmetic(!m_isVector);
        m_painter.setRenderHint(QPainter::Antialiasing, m_isVector);
        m_painter.setPen(pen);
        m_painter.drawLines(lines);
        m_painter.setRenderHint(QPainter::Antialiasing);
    }

    QPainter& m_painter;
    const PlotGeometry& m_plot;
    QRectF m_area;
    bool m_isVector;
};

void paintPicture(QPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme,
                  bool isVector) {
    const PlotPlan& plan = *picture.plan;
    const RulePainter rules(painter, plot, isVector);
    if (plan.isImage) {
        paintImageOf(painter, picture, plot);
    } else {
        if (plot.hasScales)
            rules.drawGrid(theme.grid);
        if (plan.measuredBand)
            paintMeasuredBand(painter, *plan.measuredBand, plot, theme);
        painter.setRenderHint(QPainter::Antialiasing);
        paintCurves(painter, picture, plot, theme, isVector);
    }
    if (plan.isImage || !plot.hasScales)
        rules.drawFrame(plot.area, theme.border);
    // Paper needs a darker line than a screen does.
    const QColor axes = theme.isDark ? theme.border.lighter(125) : theme.mutedText;
    if (plot.hasScales)
        rules.drawAxes(axes);
    if (!plot.bar.isEmpty()) {
        paintColourBar(painter, picture, plot, theme);
        rules.drawFrame(plot.bar, theme.border);
        rules.drawBarTicks(axes);
    }
}

} // namespace

const PlotType& PlotRenderer::typeOf(const QString& family) {
    if (const QFont font = plotFont(); !m_type || family != m_family || font != m_programFont) {
        m_type.emplace(family);
        m_family = family;
        m_programFont = font;
    }
    return *m_type;
}

PlotRenderer::Page::Page(PlotRenderer& renderer, QPaintDevice& device, double scale, const Theme& theme, bool isVector)
    : m_renderer(renderer), m_painter(&device), m_theme(theme), m_isVector(isVector) {
    if (!m_painter.isActive())
        throw Error(ErrorCode::Output, "The figure could not be drawn.", "Try a smaller size.");
    m_painter.setRenderHint(QPainter::LosslessImageRendering);
    m_painter.scale(scale, scale);
}

void PlotRenderer::Page::paintPlot(QPoint corner, const Picture& picture, const PlotGeometry& plot) {
    const PlotType& type = m_renderer.typeOf(plot.family);
    m_painter.save();
    m_painter.translate(corner);
    if (picture.message.empty()) {
        if (!isBareDiagram(*picture.plan))
            paintPicture(m_painter, picture, plot, m_theme, m_isVector);
        if (picture.diagram)
            paintDiagram(m_painter, picture, plot, type, m_theme, m_isVector);
        else
            paintMarks(m_painter, picture, plot, type, m_theme);
    } else {
        m_painter.fillRect(plot.area, m_theme.window);
        m_painter.setFont(type.font(TextRole::Label));
        m_painter.setPen(m_theme.mutedText);
        m_painter.drawText(plot.area.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                           plainLine(picture.message));
    }
    paintTexts(m_painter, plot, type, m_theme);
    m_painter.restore();
}

} // namespace fftx
