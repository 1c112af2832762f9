#pragma once

#include "pages/filter/MaskCanvas.h"

namespace fftx {

class ChartView;

/// Tiles the plots of a FilterScene, which share their zoom.
class FilterBoard : public QWidget {
    Q_OBJECT

public:
    FilterBoard(Workspace& workspace, const Brush& brush);
    ~FilterBoard() override;

    /// Old pictures stay until shots of the new scene arrive. The chart takes the place of the difference.
    void setScene(const FilterScene& scene, bool hasMask, bool showsChart);
    /// Until the next scene, the mask is neither outlined on the spectrum nor edited there.
    void lockMask() { m_spectrum->setGrid(std::nullopt); }
    /// What would bring the plots up to date.
    std::vector<ShotOrder> orders() const;
    void showShots(const Shots& shots);

    ChartView& chart() const { return *m_chart; }
    const Zoom& zoom() const { return m_zoom; }

signals:
    /// A plot has another size or view.
    void ordersChanged();
    void readoutChanged(const QString& text);

protected:
    bool event(QEvent* event) override;

private:
    void adoptCanvas(FilterStage stage, FilterCanvas* canvas, const QString& name);
    void arrange();

    PlotRenderer m_renderer;
    Zoom m_zoom;
    std::vector<FilterPlot> m_plots;
    Stack m_stack;
    std::optional<FilterStage> m_maximised;
    bool m_showsChart = false;
    MaskCanvas* m_spectrum;
    std::map<FilterStage, FilterCanvas*> m_canvases;
    ChartView* m_chart;
};

} // namespace fftx
