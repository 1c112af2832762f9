#include "pages/filter/FilterBoard.h"

#include "canvas/ChartView.h"

#include <QEvent>

namespace fftx {

FilterBoard::FilterBoard(Workspace& workspace, const Brush& brush)
    : m_spectrum(new MaskCanvas(workspace, brush, m_renderer, m_zoom, this)), m_chart(new ChartView(this)) {
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    const auto plain = [this] { return new FilterCanvas(m_renderer, m_zoom, this); };
    adoptCanvas(FilterStage::Input, plain(), tr("Input plot"));
    adoptCanvas(FilterStage::Spectrum, m_spectrum, tr("Spectrum and mask"));
    adoptCanvas(FilterStage::Lender, plain(), tr("Second data set"));
    adoptCanvas(FilterStage::Result, plain(), tr("Result plot"));
    adoptCanvas(FilterStage::Difference, plain(), tr("Difference plot"));
    setTabOrder(m_canvases[FilterStage::Input], m_spectrum);
    m_chart->setObjectName("filter-chart");
    m_chart->setAccessibleName(tr("Time against kernel size"));
    m_chart->setPlaceholder(tr("The methods are timed once the settings rest."));
    m_chart->hide();
}

FilterBoard::~FilterBoard() {
    // They refer to the renderer and the zoom.
    for (const auto& entry : m_canvases)
        delete entry.second;
}

void FilterBoard::adoptCanvas(FilterStage stage, FilterCanvas* canvas, const QString& name) {
    m_canvases[stage] = canvas;
    canvas->setObjectName(QString::fromStdString("filter-" + nameOf(stage)));
    canvas->setAccessibleName(name);
    canvas->hide();
    connect(canvas, &PlotCanvas::readoutChanged, this, &FilterBoard::readoutChanged);
    connect(canvas, &PlotCanvas::zoomChanged, this, [this] {
        update(); // Until new shots come, the old ones follow the zoom.
        emit ordersChanged();
    });
    connect(canvas, &PlotCanvas::maximiseToggled, this, [this, stage] {
        m_maximised = m_maximised ? std::nullopt : std::optional(stage);
        arrange();
        emit ordersChanged();
    });
}

void FilterBoard::setScene(const FilterScene& scene, bool hasMask, bool showsChart) {
    const FrequencyGrid& grid = scene.geometry.grid;
    if (std::exchange(m_stack, grid.stack) != grid.stack)
        m_zoom.clear();
    m_plots = scene.plots;
    m_showsChart = showsChart;
    if (showsChart)
        m_plots.pop_back();
    if (std::ranges::count(m_plots, m_maximised, &FilterPlot::stage) == 0)
        m_maximised.reset();
    for (const FilterPlot& plot : m_plots)
        m_canvases[plot.stage]->setPlan(plot.plan);
    m_spectrum->setGrid(hasMask ? std::optional(grid) : std::nullopt);
    arrange();
}

void FilterBoard::arrange() {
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
    for (const auto& entry : m_canvases)
        entry.second->setImageScales(scales);
    std::vector<QRect> tiles = tilePlots(plans, rect(), scales);
    // A chart cannot make do with the strip that suits a trace.
    if (shown.size() == 4 && m_showsChart) {
        const QSize quarter = size() / 2;
        for (int i = 0; i < 4; ++i)
            tiles[i] = QRect({i % 2 * quarter.width(), i / 2 * quarter.height()}, quarter);
    }
    for (std::size_t i = 0; i < shown.size(); ++i)
        shown[i]->setGeometry(tiles[i]);
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        child->setVisible(std::ranges::count(shown, child) > 0);
}

std::vector<ShotOrder> FilterBoard::orders() const {
    std::vector<ShotOrder> orders;
    for (const FilterPlot& plot : m_plots) {
        // Even a hidden input is needed, as the result borrows its range.
        const FilterCanvas& canvas = *m_canvases.at(plot.stage);
        if (!canvas.isHidden() || plot.stage == FilterStage::Input)
            orders.push_back({plot, canvas.viewportToOrder(), canvas.shot()});
    }
    return orders;
}

void FilterBoard::showShots(const Shots& shots) {
    for (const auto& shot : shots.shots) {
        FilterCanvas& canvas = *m_canvases[shot->plot.stage];
        if (!canvas.shot() || canvas.shot()->picture != shot->picture)
            canvas.setShot(shot);
    }
    // Wider labels on a new range may have changed the room for a picture.
    emit ordersChanged();
}

bool FilterBoard::event(QEvent* event) {
    const bool isHandled = QWidget::event(event);
    const QEvent::Type type = event->type();
    if (!m_plots.empty() &&
        (type == QEvent::Resize || type == QEvent::FontChange || type == QEvent::ScreenChangeInternal)) {
        arrange();
        emit ordersChanged();
    }
    return isHandled;
}

} // namespace fftx
