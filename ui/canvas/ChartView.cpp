#include "canvas/ChartView.h"

#include "paint/Drawing.h"
#include "paint/FigurePage.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace fftx {
namespace {

Drawing chartDrawing(const std::vector<Chart>& charts, const FigureStyle& style) {
    if (charts.empty())
        throw Error(ErrorCode::Usage, "There is nothing to chart.");
    return [&](QPaintDevice& device, double scale, bool isVector) {
        const QSize size = (QSizeF(style.size) / FigurePage::unitSize(style)).toSize();
        ChartRenderer().paint(device, charts, {size, scale, style.dark ? &darkTheme() : &lightTheme(), isVector});
    };
}

} // namespace

ChartView::ChartView(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setAccessibleName(tr("Chart"));
}

void ChartView::setChart(Chart chart) {
    m_chart = std::move(chart);
    setAccessibleDescription(plainLine(m_chart.title));
    update();
}

void ChartView::setPlaceholder(const QString& text) {
    m_placeholder = text;
    update();
}

Chart ChartView::shownChart() const {
    Chart chart = m_chart;
    std::erase_if(chart.series, [&](const ChartSeries& series) { return m_hidden.contains(series.name); });
    return chart;
}

double ChartView::unitSize() const {
    return std::max(1.0, QFontInfo(font()).pixelSize() / (plotTypeSize + 1.0));
}

void ChartView::paintEvent(QPaintEvent*) {
    const Theme& theme = currentTheme();
    if (!m_chart.series.empty()) {
        m_map = m_renderer.paint(*this, {m_chart}, {size() / unitSize(), unitSize(), &theme, false, m_hidden});
        return;
    }
    m_map = {};
    QPainter painter(this);
    painter.fillRect(rect(), theme.base);
    painter.setPen(theme.mutedText);
    painter.drawText(rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

const std::string* ChartView::legendEntryAt(QPointF position) const {
    for (const auto& [area, name] : m_map.legend) {
        if (area.contains(position / unitSize()))
            return &name;
    }
    return nullptr;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const bool isOnLegend = legendEntryAt(event->position()) != nullptr;
    setCursor(isOnLegend ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QString note = isOnLegend ? tr("Click to hide or show") : QString();
    double nearest = 12;
    for (const auto& [centre, text] : m_map.points) {
        if (const double distance = QLineF(centre, event->position() / unitSize()).length(); distance < nearest) {
            nearest = distance;
            note = QString::fromStdString(text);
        }
    }
    const QString literal = "<p style='white-space:pre'>" + note.toHtmlEscaped() + "</p>";
    QToolTip::showText(event->globalPosition().toPoint(), note.isEmpty() ? note : literal, this);
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    if (const std::string* name = legendEntryAt(event->position()); name != nullptr && m_hidden.erase(*name) == 0)
        m_hidden.insert(*name);
    update();
}

FigureStyle styleForCharts(const std::vector<Chart>& charts) {
    FigureStyle style;
    int height = charts.size() > 1 ? 750 : 800;
    for (const Chart& chart : charts) {
        const int rows = static_cast<int>(std::min<std::size_t>(chart.y.categories.size(), 60));
        height = std::max(height, 200 + 30 * rows);
    }
    const int count = static_cast<int>(charts.size());
    style.size = {count > 1 ? 2000 : 1200, height * std::max(1, (count + 1) / 2)};
    return style;
}

QImage renderCharts(const std::vector<Chart>& charts, const FigureStyle& style) {
    return renderDrawing(chartDrawing(charts, style), style);
}

void saveCharts(const std::string& path, const std::vector<Chart>& charts, const FigureStyle& style) {
    saveDrawing(path, chartDrawing(charts, style), style);
}

} // namespace fftx
