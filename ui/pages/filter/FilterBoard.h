#pragma once

#include "canvas/PlotBoard.h"
#include "pages/filter/MaskCanvas.h"

namespace fftx {

class ChartView;

/// Tiles the plots of a FilterScene, which share their zoom.
class FilterBoard : public PlotBoard {
    Q_OBJECT

public:
    FilterBoard(Workspace& workspace, const Brush& brush);

    /// Old pictures stay until those of the new scene arrive. The chart takes the place of the difference.
    void setScene(const FilterScene& scene, bool hasMask, bool showsChart);
    /// Until the next scene, the mask is neither outlined on the spectrum nor edited there.
    void lockMask() { m_spectrum->setGrid(std::nullopt); }
    /// Gives one plot most of the page; a click on another swaps them. Unset makes them equal again.
    void bringIntoFocus(std::optional<FilterStage> stage);
    ChartView& chart() const { return *m_chart; }

protected:
    void arrange() override;

private:
    void adoptCanvas(FilterStage stage, PlotCanvas* canvas, const QString& name);

    std::vector<FilterPlot> m_plots;
    Stack m_stack;
    std::optional<FilterStage> m_maximised;
    std::optional<FilterStage> m_focus;
    bool m_showsChart = false;
    MaskCanvas* m_spectrum;
    std::map<FilterStage, PlotCanvas*> m_canvases;
    ChartView* m_chart;
};

} // namespace fftx
