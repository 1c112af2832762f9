#include "paint/ChartRenderer.h"

#include "paint/GivenTicker.h"
#include "scene/ChartTicks.h"
#include "scene/PlotGeometry.h"

namespace fftx {
namespace {

constexpr int chartPadding = 8;

QColor seriesColour(const ChartSeries& series, const Theme& theme) {
    return series.colour < 0 ? theme.mutedText : theme.series(series.colour);
}

QPen seriesPen(const ChartSeries& series, const Theme& theme) {
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const Qt::PenStyle style = dashes.at(static_cast<std::size_t>(series.pattern) % dashes.size());
    return {seriesColour(series, theme), series.hasMarkers ? 1.6 : 1.2, series.hasLine ? style : Qt::NoPen};
}

QCPScatterStyle seriesMarker(const ChartSeries& series, const Theme& theme) {
    using Style = QCPScatterStyle;
    const QPen pen(seriesColour(series, theme), 1.4);
    if (!series.hasMarkers)
        return {};
    if (series.pattern == ChartSeries::barPattern) {
        QPainterPath bar({0, -5});
        bar.lineTo(0, 5);
        return {bar, QPen(pen.color(), 2)};
    }
    // Every other one is hollow, so that two at one place can both be seen.
    constexpr std::array shapes{Style::ssCircle,   Style::ssSquare,           Style::ssDiamond,
                                Style::ssTriangle, Style::ssTriangleInverted, Style::ssCircle};
    const auto index = static_cast<std::size_t>(series.pattern);
    const Style::ScatterShape shape = shapes.at(index % shapes.size());
    const double size = shape == Style::ssCircle || shape == Style::ssSquare ? 6 : 7;
    return {shape, pen, index % 2 == 0 ? QBrush(pen.color()) : QBrush(), size + (series.hasLine ? 0 : 1.5)};
}

/// Returns the bottom of what it painted.
int paintChartTitle(QPainter& painter, const Chart& chart, QRect tile, const Theme& theme) {
    int bottom = tile.top();
    for (const bool isTitle : {true, false}) {
        const std::string& text = isTitle ? chart.title : chart.subtitle;
        if (text.empty())
            continue;
        QFont font = plotFont(isTitle ? QFont::DemiBold : QFont::Normal);
        font.setPixelSize(plotTypeSize + (isTitle ? 1 : -1));
        painter.setFont(font);
        painter.setPen(isTitle ? theme.text : theme.mutedText);
        bottom += plotLineHeight - 1;
        painter.drawText(tile.left(), bottom - 4,
                         QFontMetrics(font).elidedText(plainLine(text), Qt::ElideRight, tile.width()));
    }
    return bottom;
}

/// In columns, above the plot. Returns its bottom.
int paintChartLegend(QCPPainter& painter, const Chart& chart, QRect room, const ChartPage& page, ChartMap& map) {
    const QFontMetrics metrics(plotFont());
    const int keyWidth = std::ranges::any_of(chart.series, &ChartSeries::hasLine) ? 26 : 10;
    const auto widthOf = [&](const ChartSeries& series) {
        return keyWidth + 18 + metrics.horizontalAdvance(plainLine(series.name));
    };
    int widest = 0;
    int total = 0;
    for (const ChartSeries& series : chart.series) {
        widest = std::max(widest, widthOf(series));
        total += widthOf(series);
    }
    painter.setFont(plotFont());
    QRect entry(room.left(), room.top() + 2, 0, plotLineHeight - 2);
    for (const ChartSeries& series : chart.series) {
        const int width = std::min(total <= room.width() ? widthOf(series) : widest, room.width());
        entry = entry.right() + width <= room.right() ? QRect(entry.right() + 1, entry.top(), width, entry.height())
                                                      : QRect(room.left(), entry.bottom() + 1, width, entry.height());
        if (entry.bottom() > room.bottom())
            return entry.top();
        const QPointF key(entry.left() + keyWidth / 2.0, entry.top() + entry.height() / 2.0);
        painter.setOpacity(page.hidden.contains(series.name) ? 0.3 : 1);
        painter.setPen(seriesPen(series, *page.theme));
        painter.drawLine(QLineF(key - QPointF(keyWidth / 2.0, 0), key + QPointF(keyWidth / 2.0, 0)));
        const QCPScatterStyle marker = seriesMarker(series, *page.theme);
        marker.applyTo(&painter, {});
        marker.drawShape(&painter, key);
        painter.setPen(page.theme->text);
        painter.drawText(QPointF(entry.left() + keyWidth + 5, key.y() + 4),
                         metrics.elidedText(plainLine(series.name), Qt::ElideMiddle, width - keyWidth - 5));
        painter.setOpacity(1);
        map.legend.emplace_back(entry, series.name);
    }
    return entry.bottom() + 1;
}

void setUpChartAxis(QCPAxis& axis, const FittedAxis& fitted, const Theme& theme) {
    const QPen rule(theme.mutedText, 0.8);
    axis.setRange(fitted.view.low, fitted.view.high);
    axis.ticker().staticCast<GivenTicker>()->given = fitted.ticks;
    axis.setLabel(fitted.ticks.title);
    axis.setLabelFont(plotFont());
    axis.setTickLabelFont(plotFont());
    axis.setLabelColor(theme.text);
    axis.setTickLabelColor(fitted.ticks.title.isEmpty() ? theme.text : theme.mutedText);
    axis.setBasePen(rule);
    axis.setTickPen(rule);
    axis.setSubTickPen(rule);
    axis.grid()->setPen(QPen(theme.grid, 1));
}

void addChartRules(QCustomPlot& plot, const ChartAxis& axis, bool isHorizontalAxis, const Theme& theme) {
    for (const auto& [value, label] : axis.rules) {
        const auto put = [&, place = placeOnAxis(axis, value)](QCPItemPosition* position, double along) {
            position->setTypeX(isHorizontalAxis ? QCPItemPosition::ptPlotCoords : QCPItemPosition::ptAxisRectRatio);
            position->setTypeY(isHorizontalAxis ? QCPItemPosition::ptAxisRectRatio : QCPItemPosition::ptPlotCoords);
            position->setCoords(isHorizontalAxis ? QPointF(place, along) : QPointF(1 - along, place));
        };
        if (!std::isfinite(placeOnAxis(axis, value)))
            continue;
        auto* line = new QCPItemLine(&plot);
        line->setLayer(QStringLiteral("grid"));
        line->setPen(QPen(theme.mutedText, 1, Qt::DashLine));
        put(line->start, 0);
        put(line->end, 1);
        auto* text = new QCPItemText(&plot);
        text->setClipToAxisRect(false);
        text->setText(plainLine(label));
        text->setFont(plotFont());
        text->setColor(theme.mutedText);
        text->setPositionAlignment(Qt::AlignBottom | (isHorizontalAxis ? Qt::AlignHCenter : Qt::AlignRight));
        put(text->position, 0);
    }
}

} // namespace

ChartRenderer::ChartRenderer() : m_plot(std::make_unique<QCustomPlot>()) {
    m_plot->setBackground(Qt::NoBrush);
    m_plot->setPlottingHints(QCP::phNone);
    m_plot->axisRect()->setMinimumSize(1, 1);
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setTicker(QSharedPointer<GivenTicker>::create());
        axis->setNumberFormat(QStringLiteral("g"));
        axis->setTickLength(0, 4);
        axis->setSubTickLength(0, 2);
        axis->setTickLabelPadding(3);
        axis->setPadding(0);
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
}

ChartRenderer::~ChartRenderer() = default;

ChartMap ChartRenderer::paint(QPaintDevice& device, const std::vector<Chart>& charts, const ChartPage& page) {
    QCPPainter painter(&device);
    if (!painter.isActive())
        throw Error(ErrorCode::Output, "The chart could not be drawn.", "Try a smaller size.");
    painter.setMode(QCPPainter::pmVectorized, page.isVector);
    painter.scale(page.scale, page.scale);
    painter.fillRect(QRect({}, page.size + QSize(2, 2)), page.theme->base);

    const int count = static_cast<int>(charts.size());
    const int columns = count > 1 && page.size.width() >= page.size.height() ? 2 : 1;
    const QSize size(page.size.width() / columns, page.size.height() / std::max(1, (count + columns - 1) / columns));
    ChartMap map;
    for (int i = 0; i < count; ++i) {
        QRect tile = QRect({i % columns * size.width(), i / columns * size.height()}, size) -
                     QMargins(1, 1, 1, 1) * chartPadding;
        painter.setRenderHint(QPainter::Antialiasing);
        tile.setTop(paintChartTitle(painter, charts[i], tile, *page.theme));
        tile.setTop(paintChartLegend(painter, charts[i], tile.adjusted(0, 0, 0, -tile.height() / 2), page, map));
        paintPlot(painter, charts[i], tile, page, map);
    }
    return map;
}

void ChartRenderer::paintPlot(QCPPainter& painter, const Chart& chart, QRect area, const ChartPage& page,
                              ChartMap& map) {
    if (area.width() < 60 || area.height() < 50)
        return;
    m_plot->clearPlottables();
    m_plot->clearItems();
    std::vector<double> xPlaces;
    std::vector<double> yPlaces;
    std::vector<const ChartPoint*> drawn;
    for (const ChartSeries& series : chart.series) {
        if (page.hidden.contains(series.name))
            continue;
        auto* curve = new QCPCurve(m_plot->xAxis, m_plot->yAxis); // The plot owns it.
        curve->setPen(seriesPen(series, *page.theme));
        curve->setLineStyle(series.hasLine ? QCPCurve::lsLine : QCPCurve::lsNone);
        curve->setScatterStyle(seriesMarker(series, *page.theme));
        for (const ChartPoint& point : series.points) {
            const QPointF place(placeOnAxis(chart.x, point.x), placeOnAxis(chart.y, point.y));
            if (!std::isfinite(place.x()) || !std::isfinite(place.y()))
                continue;
            curve->addData(xPlaces.emplace_back(place.x()), yPlaces.emplace_back(place.y()));
            drawn.push_back(&point);
        }
    }
    const QFontMetrics metrics(plotFont());
    FittedAxis y = fitAxis(chart.y, yPlaces, area.height() - 3 * plotLineHeight, 0);
    int labelWidth = 0;
    for (QString& label : y.ticks.labels) {
        label = metrics.elidedText(label, Qt::ElideMiddle, area.width() / 2);
        labelWidth = std::max(labelWidth, metrics.horizontalAdvance(label));
    }
    const FittedAxis x =
        fitAxis(chart.x, xPlaces, area.width() - labelWidth - 2 * plotLineHeight, metrics.horizontalAdvance(u'0'));
    setUpChartAxis(*m_plot->xAxis, x, *page.theme);
    setUpChartAxis(*m_plot->yAxis, y, *page.theme);
    m_plot->yAxis->setRangeReversed(!chart.y.categories.empty());
    m_plot->axisRect()->setMinimumMargins({0, chart.x.rules.empty() ? 8 : plotLineHeight, 12, 0});
    addChartRules(*m_plot, chart.x, true, *page.theme);
    addChartRules(*m_plot, chart.y, false, *page.theme);

    painter.save();
    painter.translate(area.topLeft());
    m_plot->toPainter(&painter, area.width(), area.height());
    painter.restore();
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const QPointF centre(m_plot->xAxis->coordToPixel(xPlaces[i]), m_plot->yAxis->coordToPixel(yPlaces[i]));
        if (!drawn[i]->note.empty())
            map.points.emplace_back(centre + area.topLeft(), drawn[i]->note);
    }
}

} // namespace fftx
