#pragma once

#include "analysis/Chart.h"
#include "theme/Theme.h"

#include <QRectF>

#include <memory>
#include <set>

class QCPPainter;
class QCustomPlot;
class QPaintDevice;

namespace fftx {

/// Where the parts of painted charts lie, in units of the layout.
struct ChartMap {
    /// Each point's centre and note.
    std::vector<std::pair<QPointF, std::string>> points;
    /// Each legend entry and its series' name.
    std::vector<std::pair<QRectF, std::string>> legend;
};

struct ChartPage {
    /// In units of the layout, of which the type is plotTypeSize tall.
    QSize size;
    /// The device's logical pixels in one unit.
    double scale = 1;
    const Theme* theme = nullptr;
    bool isVector = false;
    /// Series, by name, that are only in the legend, dimmed.
    std::set<std::string> hidden;
};

/// Paints charts for the screen and for every kind of file. It runs on the GUI thread.
class ChartRenderer {
public:
    ChartRenderer();
    ~ChartRenderer();

    /// Several charts are tiled, in two columns where they fit.
    ChartMap paint(QPaintDevice& device, const std::vector<Chart>& charts, const ChartPage& page);

private:
    void paintPlot(QCPPainter& painter, const Chart& chart, QRect area, const ChartPage& page, ChartMap& map);

    /// Never shown: it only draws through toPainter().
    std::unique_ptr<QCustomPlot> m_plot;
};

} // namespace fftx
