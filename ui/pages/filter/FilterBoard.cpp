#include "pages/filter/FilterBoard.h"

#include "canvas/ChartView.h"
#include "canvas/PlotSets.h"

#include <QEvent>

namespace fftx {

FilterBoard::FilterBoard(Workspace& workspace, const Brush& brush)
    : PlotBoard(nullptr), m_spectrum(new MaskCanvas(workspace, brush, surroundings(), this)),
      m_chart(new ChartView(this)) {
    const auto plain = [this] { return new PlotCanvas(surroundings(), this); };
    adoptCanvas(FilterStage::Input, plain(), tr("Input plot"));
    adoptCanvas(FilterStage::Kernel, plain(), tr("Kernel plot"));
    adoptCanvas(FilterStage::Spectrum, m_spectrum, tr("Spectrum and mask"));
    adoptCanvas(FilterStage::Lender, plain(), tr("Second data set"));
    adoptCanvas(FilterStage::Result, plain(), tr("Result plot"));
    adoptCanvas(FilterStage::Difference, plain(), tr("Difference plot"));
    setTabOrder(m_canvases[FilterStage::Input], m_canvases[FilterStage::Kernel]);
    setTabOrder(m_canvases[FilterStage::Kernel], m_spectrum);
    m_chart->setObjectName("filter-chart");
    m_chart->setAccessibleName(tr("Time against kernel size"));
    m_chart->setPlaceholder(tr("The methods are timed once the settings rest."));
    m_chart->hide();
}

void FilterBoard::adoptCanvas(FilterStage stage, PlotCanvas* canvas, const QString& name) {
    m_canvases[stage] = canvas;
    canvas->setObjectName(QString::fromStdString("filter-" + nameOf(stage)));
    canvas->setAccessibleName(name);
    canvas->hide();
    adopt(canvas);
    connect(canvas, &PlotCanvas::maximiseToggled, this, [this, stage] {
        m_maximised = m_maximised ? std::nullopt : std::optional(stage);
        arrange();
    });
    connect(canvas, &PlotCanvas::focusRequested, this, [this, stage] { bringIntoFocus(stage); });
}

void FilterBoard::bringIntoFocus(std::optional<FilterStage> stage) {
    m_focus = stage;
    m_maximised.reset();
    arrange();
}

void FilterBoard::setScene(const FilterScene& scene, bool hasMask, bool showsChart) {
    const FrequencyGrid& grid = scene.geometry.grid;
    if (std::exchange(m_stack, grid.stack) != grid.stack)
        m_zoom.clear();
    // A span or a range that was just set must show, whatever had been dragged.
    for (const auto& [stage, plan] : scene.plots) {
        const auto old = std::ranges::find(m_plots, stage, &FilterPlot::stage);
        if (old == m_plots.end())
            continue;
        if (old->plan->x.home != plan->x.home || old->plan->y.home != plan->y.home) {
            m_zoom.erase(plan->x.zoomKey);
            m_zoom.erase(plan->y.zoomKey);
        }
        if (old->plan->rangeLow != plan->rangeLow || old->plan->rangeHigh != plan->rangeHigh)
            m_zoom.erase(plan->value.zoomKey);
    }
    m_plots = scene.plots;
    m_showsChart = showsChart;
    if (showsChart)
        m_plots.pop_back();
    if (std::ranges::count(m_plots, m_maximised, &FilterPlot::stage) == 0)
        m_maximised.reset();

    m_spectrum->setGrid(hasMask ? std::optional(grid) : std::nullopt);
    arrange();
}

void FilterBoard::arrange() {
    if (m_plots.empty())
        return;
    for (const auto& [stage, canvas] : m_canvases) {
        const auto plot = std::ranges::find(m_plots, stage, &FilterPlot::stage);
        canvas->setPlan(plot != m_plots.end() && m_maximised.value_or(stage) == stage ? plot->plan : nullptr);
    }
    std::vector<QWidget*> shown;
    std::vector<PlanPointer> plans;
    for (const FilterPlot& plot : m_plots) {
        if (m_maximised.value_or(plot.stage) == plot.stage) {
            shown.push_back(m_canvases[plot.stage]);
            plans.push_back(plot.plan);
        }
    }
    if (m_showsChart && !m_maximised) {
        shown.push_back(m_chart);
        plans.push_back(plans.front());
    }
    // In large type, the axes and colour bars of several images would leave the images too small for a lecture hall.
    const bool isCrowded = m_spectrum->unitSize() > 1 && shown.size() > 2;
    const ImageScales scales = isCrowded ? ImageScales::Hidden : ImageScales::Shown;
    const bool hasFocus = m_focus && !m_showsChart && std::ranges::count(shown, m_canvases[*m_focus]) > 0;
    for (const auto& [stage, canvas] : m_canvases) {
        canvas->setSmall(hasFocus && stage != m_focus);
        if (!hasFocus)
            canvas->setImageScales(scales);
    }
    std::vector<bool> areLarge(shown.size());
    for (std::size_t i = 0; hasFocus && i < shown.size(); ++i)
        areLarge[i] = shown[i] == m_canvases[*m_focus];
    std::vector<QRect> tiles =
        hasFocus ? placePlots(plans, areLarge, rect(), {}, 1).tiles : tilePlots(plans, rect(), scales);
    // A chart cannot make do with the strip that suits a trace.
    if (shown.size() == 5 && m_showsChart) {
        const QSize upper(width() / 3, height() / 2);
        const QSize lower = size() / 2;
        for (int i = 0; i < 5; ++i)
            tiles[i] =
                i < 3 ? QRect({i * upper.width(), 0}, upper) : QRect({(i - 3) * lower.width(), upper.height()}, lower);
    }
    for (std::size_t i = 0; i < shown.size(); ++i)
        shown[i]->setGeometry(tiles[i]);
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        child->setVisible(std::ranges::count(shown, child) > 0);
    orderPictures();
}

} // namespace fftx
