#include "canvas/PlotGrid.h"

#include "canvas/PlotMenu.h"
#include "filter/StartingShapes.h"
#include "scene/InputPlan.h"
#include "scene/PlotPlans.h"

namespace fftx {

void PlotGrid::setResult(const Result& result, bool arraysFollow) {
    const auto shownShape = [](const Result& of) { return (of.whole ? *of.whole : of).job.data.shape(); };
    if (m_result && shownShape(*m_result) != shownShape(result))
        m_zoom.clear();
    if (m_result && m_result->job.data.name != result.job.data.name) {
        std::erase_if(m_zoom, [](const auto& entry) { return entry.first.starts_with("value"); });
        showPeaks({}); // Out of view, the new picture may be long in coming.
    }
    m_result = result;
    m_arraysFollow = arraysFollow;
    replan();
}

void PlotGrid::clear() {
    if (!std::exchange(m_result, {}))
        return;
    m_scene.reset();
    m_zoom.clear();
    showPeaks({});
    showPlans({}, {});
}

void PlotGrid::setView(const ViewSettings& view) {
    if (m_view == view)
        return;
    // A range or band that was just typed must show, whatever had been dragged.
    const bool hasNewRange = view.rangeLow != m_view.rangeLow || view.rangeHigh != m_view.rangeHigh;
    for (const PlanPointer& plan : m_plans) {
        if (hasNewRange && plan->hasLevelRange)
            m_zoom.erase(plan->value.zoomKey);
    }
    if (view.band != m_view.band)
        m_zoom.clear();
    m_view = view;
    replan();
}

void PlotGrid::setPinned(std::vector<PinnedTrace> pinned) {
    m_pinned = std::move(pinned);
    replan();
}

void PlotGrid::setMaximised(std::optional<PlotKind> kind) {
    m_maximised = kind;
    replan();
}

std::vector<PlotKind> PlotGrid::availablePlots() const {
    std::vector<PlotKind> kinds;
    for (std::size_t i = 0; m_scene && i < enumNames(PlotKind{}).size(); ++i) {
        if (m_scene->objectionTo(static_cast<PlotKind>(i)).empty())
            kinds.push_back(static_cast<PlotKind>(i));
    }
    return kinds;
}

std::vector<PlotKind> PlotGrid::shownPlots() const {
    if (!m_scene)
        return {};
    std::vector<PlotKind> kinds;
    for (PlotKind kind : m_view.plots) {
        if (m_scene->objectionTo(kind).empty() && !std::ranges::count(kinds, kind))
            kinds.push_back(kind);
    }
    return kinds.empty() ? m_scene->defaultPlots() : kinds;
}

std::vector<PlotKind> PlotGrid::visiblePlots() const {
    const std::vector<PlotKind> shown = shownPlots();
    return m_maximised && std::ranges::count(shown, *m_maximised) ? std::vector{*m_maximised} : shown;
}

Figure PlotGrid::figure(std::optional<PlotKind> only) const {
    Figure figure{m_result.value_or(Result{}), m_pinned, m_view, m_zoom};
    figure.view.plots = only ? std::vector{*only} : visiblePlots();
    // A plot that is still waiting has nothing to put in a figure.
    if (figure.result.difference.isNull() && figure.view.plots.size() > 1)
        std::erase(figure.view.plots, PlotKind::Error);
    return figure;
}

void PlotGrid::replan() {
    if (!m_result)
        return;
    Scene& scene = m_scene.emplace(*m_result, m_view);
    scene.view.peaks = m_arraysFollow ? 0 : scene.view.peaks;
    std::vector<PlanPointer> plans;
    for (PlotKind kind : visiblePlots())
        plans.push_back(planPlot(kind, scene, m_pinned));
    showPlans(plans, slidersOfPlans(scene, plans));
}

void PlotGrid::showPlans(const std::vector<PlanPointer>& plans, const std::vector<AxisSlider>& sliders) {
    m_plans = plans;
    for (const auto& [kind, canvas] : m_canvases) {
        if (!std::ranges::count(plans, kind, &PlotPlan::kind)) {
            canvas->hide();
            canvas->setPlan(nullptr);
            canvas->setPicture(nullptr);
        }
    }
    for (const PlanPointer& plan : m_plans) {
        PlotCanvas*& canvas = m_canvases[plan->kind];
        canvas = canvas ? canvas : makeCanvas(plan->kind);
        canvas->setPlan(plan);
        canvas->show();
    }
    arrange();
    if (sliders != m_sliders) {
        m_sliders = sliders;
        emit slidersChanged();
    }
}

void PlotGrid::arrange() {
    const std::vector<QRect> places = tilePlots(m_plans, rect());
    for (std::size_t i = 0; i < m_plans.size(); ++i) {
        m_canvases[m_plans[i]->kind]->setGeometry(places[i]);
        if (i > 0)
            setTabOrder(m_canvases[m_plans[i - 1]->kind], m_canvases[m_plans[i]->kind]);
    }
    orderPictures();
}

void PlotGrid::showPeaks(const std::vector<PeakMark>& marks) {
    std::vector<PeakRow> rows;
    rows.reserve(marks.size());
    for (const PeakMark& mark : marks)
        rows.push_back(
            {plainLine(mark.frequency), plainLine(mark.period), plainLine(mark.level), plainLine(mark.channel)});
    if (rows != m_peaks) {
        m_peaks = std::move(rows);
        emit peaksChanged();
    }
}

void PlotGrid::editView(const ViewSettings& edited) {
    setView(edited);
    emit viewEdited(edited);
}

void PlotGrid::adoptColourRange(const PlotPlan& plan) {
    if (!plan.hasLevelRange)
        return;
    ViewSettings edited = m_view;
    edited.rangeLow = edited.rangeHigh = std::nullopt;
    if (const auto entry = m_zoom.extract(plan.value.zoomKey)) {
        edited.rangeLow = roundedTo(entry.mapped().low, entry.mapped().size() / 100);
        edited.rangeHigh = roundedTo(entry.mapped().high, entry.mapped().size() / 100);
    }
    editView(edited);
    orderPictures();
}

PlotCanvas* PlotGrid::makeCanvas(PlotKind kind) {
    auto* canvas = new PlotCanvas(surroundings(), this);
    adopt(canvas);
    canvas->setObjectName(QString::fromStdString(nameOf(kind) + "Plot"));
    canvas->setAccessibleName(tr("%1 plot").arg(plotTitle(kind)));
    canvas->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(canvas, &PlotCanvas::pictureChanged, this, [this, canvas, kind] {
        if (kind == PlotKind::Magnitude)
            showPeaks(canvas->picture() ? canvas->picture()->peaks : std::vector<PeakMark>());
    });
    connect(canvas, &PlotCanvas::colourRangeEdited, this,
            [this, canvas] { adoptColourRange(*PlanPointer(canvas->plan())); });
    connect(canvas, &PlotCanvas::maximiseToggled, this,
            [this, kind] { setMaximised(m_maximised == kind ? std::nullopt : std::optional(kind)); });
    connect(canvas, &PlotCanvas::regionSelected, this,
            [this](const PlotPlan& plan, const QRectF& region, bool isFinal) {
                if (const auto slices = slicesOfRegion(plan, region))
                    isFinal ? emit sliceSelected(*slices) : emit sliceDragged(*slices);
            });
    connect(canvas, &PlotCanvas::selectionCleared, this, [this] { emit sliceSelected({}); });
    connect(canvas, &PlotCanvas::overlayChanged, this, [this] {
        if (m_canvases.contains(PlotKind::Input))
            m_canvases[PlotKind::Input]->update();
    });
    connect(canvas, &QWidget::customContextMenuRequested, this, [this, canvas](QPoint point) {
        showPlotMenu(*this, *canvas, point, [this](const std::vector<PlotKind>& kinds) {
            ViewSettings edited = m_view;
            edited.plots = kinds;
            m_maximised.reset();
            editView(edited);
        });
    });
    return canvas;
}

} // namespace fftx
