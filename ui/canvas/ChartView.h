#pragma once

#include "paint/ChartRenderer.h"
#include "paint/Figure.h"

#include <QWidget>

namespace fftx {

/// Shows a chart. A point's note appears under the cursor, and a click in the legend hides or shows a series.
class ChartView : public QWidget {
    Q_OBJECT

public:
    explicit ChartView(QWidget* parent = nullptr);

    void setChart(Chart chart);
    /// What to say while the chart has no series.
    void setPlaceholder(const QString& text);

    /// The chart without its hidden series, for saving.
    Chart shownChart() const;
    /// Where the latest paint put things, in units of which one is unitSize() pixels.
    const ChartMap& map() const { return m_map; }
    double unitSize() const;

    QSize minimumSizeHint() const override { return {240, 160}; }
    QSize sizeHint() const override { return {640, 400}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    const std::string* legendEntryAt(QPointF position) const;

    Chart m_chart;
    QString m_placeholder;
    std::set<std::string> m_hidden;
    ChartRenderer m_renderer;
    ChartMap m_map;
};

/// A style whose size suits these charts together.
FigureStyle styleForCharts(const std::vector<Chart>& charts);
/// Like renderDrawing() and saveDrawing(). Several charts are tiled.
QImage renderCharts(const std::vector<Chart>& charts, const FigureStyle& style);
void saveCharts(const std::string& path, const std::vector<Chart>& charts, const FigureStyle& style);

} // namespace fftx
