#include "paint/PlotRenderer.h"

#include "paint/Annotations.h"
#include "paint/CurvePainter.h"
#include "paint/GivenTicker.h"

#include <qcustomplot.h>

namespace fftx {
namespace {

/// Draws the data between QCustomPlot's grid and its axes. Its own colour map and graph are not used: the first
/// recolours on the GUI thread and drops peaks as it shrinks, and the second crawls with a wide pen.
class DataLayerable : public QCPLayerable {
public:
    explicit DataLayerable(QCustomPlot* plot) : QCPLayerable(plot, QStringLiteral("main")) {}

    std::function<void(QPainter&)> paint;

protected:
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
    void draw(QCPPainter* painter) override {
        if (paint)
            paint(*painter);
    }
};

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

} // namespace

/// Never shown: it only draws through toPainter(), on whatever device a Page has.
class PlotRenderer::Plot : public QCustomPlot {
public:
    Plot() : m_bar(new QCPAxisRect(this)), m_data(new DataLayerable(this)) {
        setBackground(Qt::NoBrush);
        setPlottingHints(QCP::phNone);
        axisRect()->setAutoMargins(QCP::msNone);
        axisRect()->setMinimumMargins({});
        axisRect()->setMinimumSize(1, 1);
        m_bar->setAutoMargins(QCP::msNone);
        for (QCPAxis* axis : m_bar->axes()) {
            axis->setVisible(axis == barAxis());
            axis->setLayer(QStringLiteral("axes"));
        }
        for (QCPAxis* axis : {xAxis, yAxis, barAxis()}) {
            axis->setTicker(QSharedPointer<GivenTicker>::create());
            axis->setNumberFormat(QStringLiteral("g"));
            axis->setBasePen(Qt::NoPen);
            axis->setTickLength(0, 4);
            axis->setSubTickLength(0, 2);
            axis->setTickLabelPadding(3);
            axis->setLabelPadding(axis == xAxis ? 3 : 5);
            axis->grid()->setZeroLinePen(Qt::NoPen);
        }
    }

    void drawPicture(QCPPainter& painter, const Picture& picture, const PlotGeometry& plot, const Theme& theme,
                     bool isVector) {
        const bool isImage = picture.plan->isImage;
        // Whole device pixels keep rules sharp and equal at any scale.
        QPen rule(theme.mutedText, isVector ? 0.7 : std::max(1.0, std::floor(painter.deviceTransform().m11())));
        rule.setCosmetic(!isVector);
        rule.setCapStyle(Qt::FlatCap);
        setUp(*xAxis, plot.viewport.x, plot.xTicks, rule, theme);
        setUp(*yAxis, plot.vertical, plot.yTicks, rule, theme);
        setUp(*barAxis(), plot.values, plot.barTicks, rule, theme);
        xAxis->grid()->setVisible(!isImage);
        yAxis->grid()->setVisible(!isImage);
        xAxis->setVisible(plot.hasScales);
        yAxis->setVisible(plot.hasScales);
        const bool hasBar = isImage && plot.hasScales;
        barAxis()->setVisible(hasBar);

        // QCustomPlot counts heights from the last row inside a rectangle, and not from its lower edge.
        const QRect area = plot.area.translated(0, 1);
        axisRect()->setMargins(
            {area.left(), area.top(), plot.size.width() - 1 - area.right(), plot.size.height() - 1 - area.bottom()});
        m_bar->setOuterRect(plot.bar.translated(0, 1));
        m_bar->update(QCPLayoutElement::upPreparation);

        m_data->paint = [&](QPainter& target) {
            if (isImage)
                paintImageOf(target, picture, plot);
            target.setRenderHint(QPainter::Antialiasing);
            if (hasBar)
                paintColourBar(target, picture, plot, theme);
            if (!isImage)
                paintCurves(target, picture, plot, theme, isVector);
            paintMarks(target, picture, plot, theme);
            target.setRenderHint(QPainter::Antialiasing, false);
            rule.setJoinStyle(Qt::MiterJoin);
            target.setPen(rule);
            target.drawRect(QRectF(plot.area));
            if (hasBar)
                target.drawRect(QRectF(plot.bar));
        };
        toPainter(&painter, plot.size.width(), plot.size.height());
        m_data->paint = nullptr;
    }

private:
    QCPAxis* barAxis() const { return m_bar->axis(QCPAxis::atRight); }

    /// The axis runs from 0 to 1, because QCustomPlot ignores very small and very large ranges.
    static void setUp(QCPAxis& axis, Interval view, Ticks ticks, const QPen& rule, const Theme& theme) {
        for (QList<double>* places : {&ticks.places, &ticks.minorPlaces}) {
            for (double& place : *places)
                place = (place - view.low) / view.size();
        }
        axis.setRange(0, 1);
        axis.setLabel(ticks.title);
        axis.ticker().staticCast<GivenTicker>()->given = std::move(ticks);
        axis.setLabelFont(plotFont());
        axis.setTickLabelFont(plotFont());
        axis.setLabelColor(theme.text);
        axis.setTickLabelColor(theme.mutedText);
        axis.setTickPen(rule);
        axis.setSubTickPen(rule);
        QPen grid = rule;
        grid.setColor(theme.grid);
        axis.grid()->setPen(grid);
    }

    // The plot owns both, as their parent.
    QCPAxisRect* m_bar;
    DataLayerable* m_data;
};

PlotRenderer::PlotRenderer() : m_plot(std::make_unique<Plot>()) {}

PlotRenderer::~PlotRenderer() = default;

PlotRenderer::Page::Page(PlotRenderer& renderer, QPaintDevice& device, double scale, const Theme& theme, bool isVector)
    : m_renderer(renderer), m_painter(std::make_unique<QCPPainter>(&device)), m_theme(theme), m_isVector(isVector) {
    if (!m_painter->isActive())
        throw Error(ErrorCode::Output, "The figure could not be drawn.", "Try a smaller size.");
    m_painter->setMode(QCPPainter::pmVectorized, isVector);
    m_painter->setRenderHint(QPainter::LosslessImageRendering);
    m_painter->scale(scale, scale);
}

PlotRenderer::Page::~Page() = default;

QPainter& PlotRenderer::Page::painter() {
    return *m_painter;
}

void PlotRenderer::Page::paintPlot(QPoint corner, const Picture& picture, const PlotGeometry& plot) {
    QCPPainter& painter = *m_painter;
    painter.save();
    painter.translate(corner);
    if (picture.message.empty()) {
        m_renderer.m_plot->drawPicture(painter, picture, plot, m_theme, m_isVector);
    } else {
        painter.fillRect(plot.area, m_theme.window);
        painter.setFont(plotFont());
        painter.setPen(m_theme.mutedText);
        painter.drawText(plot.area.adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                         plainLine(picture.message));
    }
    paintHeader(painter, picture, plot, m_theme);
    painter.restore();
}

} // namespace fftx
