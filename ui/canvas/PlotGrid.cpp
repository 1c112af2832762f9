#include "canvas/PlotGrid.h"

#include "canvas/PlotMenu.h"
#include "canvas/Zooming.h"
#include "filter/StartingShapes.h"
#include "scene/InputPlan.h"
#include "scene/PlotPlans.h"

#include <QPainter>

namespace fftx {

void PlotGrid::setResult(const Result& result, bool arraysFollow) {
    const auto shownShape = [](const Result& of) { return (of.whole ? *of.whole : of).job.data.shape(); };
    if (m_result && shownShape(*m_result) != shownShape(result))
        m_zoom.clear();
    if (m_result && m_result->job.data.name != result.job.data.name) {
        std::erase_if(m_zoom, [](const auto& entry) { return entry.first.starts_with("value"); });
        showFindings(nullptr); // Out of view, the new picture may be long in coming.
    }
    m_result = result;
    m_arraysFollow = arraysFollow;
    replan();
}

void PlotGrid::setResult(const Result& result, bool arraysFollow, std::vector<PinnedTrace> pinned) {
    m_pinned = std::move(pinned);
    setResult(result, arraysFollow);
}

void PlotGrid::clear() {
    if (!std::exchange(m_result, {}))
        return;
    m_scene.reset();
    m_zoom.clear();
    m_shown = {};
    showFindings(nullptr);
    showPlans({}, {});
}

void PlotGrid::setView(const ViewSettings& view) {
    if (m_view == view)
        return;
    // A range or band that was just typed must show, whatever had been dragged.
    const bool hasNewRange = view.rangeLow != m_view.rangeLow || view.rangeHigh != m_view.rangeHigh;
    for (const PlanPointer& plan : m_plans) {
        if ((hasNewRange && plan->hasLevelRange) ||
            (plan->kind == PlotKind::Input && view.inputRange != m_view.inputRange) ||
            (plan->kind == PlotKind::Phase && view.phaseRange != m_view.phaseRange))
            m_zoom.erase(plan->value.zoomKey);
    }
    if (view.band != m_view.band || view.inputSpan != m_view.inputSpan)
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

PlanPointer PlotGrid::planOf(PlotKind kind) const {
    const auto found = std::ranges::find(m_plans, kind, &PlotPlan::kind);
    return found == m_plans.end() ? nullptr : *found;
}

void PlotGrid::bringIntoFocus(PlotKind kind) {
    const bool isShown = std::ranges::count(m_shown.all, kind) > 0;
    if (m_maximised && m_maximised != kind)
        setMaximised(std::nullopt);
    if (!m_scene || (isShown && m_shown.isLarge(kind)))
        return;
    ViewSettings edited = m_view;
    edited.focus = kind;
    if (!isShown) {
        edited.plots = m_shown.all;
        edited.plots.insert(std::ranges::find_if(edited.plots, [kind](PlotKind other) { return other > kind; }), kind);
    }
    editView(edited);
}

void PlotGrid::togglePlot(PlotKind kind) {
    ViewSettings edited = m_view;
    edited.plots = m_shown.all;
    if (std::erase(edited.plots, kind) == 0)
        edited.plots.insert(std::ranges::find_if(edited.plots, [kind](PlotKind other) { return other > kind; }), kind);
    if (!m_shown.large.empty() && !edited.focus)
        edited.focus = m_shown.large.front();
    m_maximised.reset();
    editView(edited);
}

PicturePointer PlotGrid::magnitudePicture() const {
    const auto canvas = m_canvases.find(PlotKind::Magnitude);
    return canvas == m_canvases.end() ? nullptr : canvas->second->picture();
}

std::vector<QPointF> PlotGrid::peakPlaces() const {
    std::vector<QPointF> places;
    const PicturePointer picture = magnitudePicture();
    for (std::size_t rank = 0; picture && rank < picture->peaks.size(); ++rank) {
        if (const std::optional<QPointF>& place = picture->peaks[rank].place)
            places.push_back(*place);
    }
    return places;
}

void PlotGrid::goToPeak(std::size_t rank) {
    const PicturePointer picture = magnitudePicture();
    if (!picture || rank >= picture->peaks.size())
        return;
    const PeakMark& peak = picture->peaks[rank];
    bringIntoFocus(PlotKind::Magnitude);
    if (!peak.place) {
        ViewSettings edited = m_view;
        edited.positions = peak.positions;
        editView(edited);
    }
    const QPointF place = peak.place.value_or(peak.placeWhenShown);
    PlotCanvas& canvas = *m_canvases[PlotKind::Magnitude];
    const Zoom before = m_zoom;
    Zooming{m_zoom, *canvas.plan(), canvas.shownGeometry()}.closeInOn(place);
    const bool wasThere = peak.place && m_zoom == before;
    canvas.pointAt(wasThere ? std::nullopt : std::optional(place));
    if (wasThere)
        canvas.resetZoom();
    orderPictures();
}

void PlotGrid::setFindingsPanel(QWidget* panel) {
    m_findingsPanel = panel;
    panel->setParent(this);
    arrange();
}

void PlotGrid::paintEvent(QPaintEvent*) {
    // It shows between the tiles.
    if (!m_plans.empty())
        QPainter(this).fillRect(rect(), currentTheme().hairline());
}

std::vector<PlotKind> PlotGrid::visiblePlots() const {
    const std::vector<PlotKind>& shown = m_shown.all;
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
    m_shown = shownPlotsOf(scene);
    scene.view.peaks = m_arraysFollow ? 0 : scene.view.peaks;
    std::vector<PlanPointer> plans;
    for (PlotKind kind : visiblePlots())
        plans.push_back(planPlot(kind, scene, m_pinned));
    showPlans(plans, slidersOfPlans(scene, plans));
}

void PlotGrid::showPlans(const std::vector<PlanPointer>& plans, const std::vector<AxisSlider>& sliders) {
    // First, as a picture that goes may have the plots arranged anew.
    for (const PlanPointer& plan : plans) {
        if (!m_canvases.contains(plan->kind))
            m_canvases[plan->kind] = makeCanvas(plan->kind);
    }
    m_plans = plans;
    for (const auto& [kind, canvas] : m_canvases) {
        if (!std::ranges::count(plans, kind, &PlotPlan::kind)) {
            canvas->hide();
            canvas->setPlan(nullptr);
            canvas->setPicture(nullptr);
        }
    }
    for (const PlanPointer& plan : m_plans) {
        PlotCanvas* canvas = m_canvases.at(plan->kind);
        canvas->setPlan(plan);
        canvas->show();
    }
    arrange();
    if (sliders != m_sliders) {
        m_sliders = sliders;
        emit slidersChanged();
    }
    emit replanned();
}

void PlotGrid::arrange() {
    const bool hasFindings = m_findingsPanel && !m_plans.empty() && !m_maximised;
    std::vector<bool> areLarge(m_plans.size());
    for (std::size_t i = 0; i < m_plans.size(); ++i)
        areLarge[i] = m_plans.size() == 1 || m_shown.isLarge(m_plans[i]->kind);
    const double unit = m_canvases.empty() ? 1 : m_canvases.begin()->second->unitSize();
    const PlotPlaces places =
        placePlots(m_plans, areLarge, rect(), hasFindings ? m_findingsPanel->sizeHint() : QSize(), unit);
    for (std::size_t i = 0; i < m_plans.size(); ++i) {
        PlotCanvas* canvas = m_canvases[m_plans[i]->kind];
        canvas->setSmall(!areLarge[i]);
        canvas->setGeometry(places.tiles[i]);
        if (i > 0)
            setTabOrder(m_canvases[m_plans[i - 1]->kind], canvas);
    }
    if (std::exchange(m_tilePlaces, places.tiles) != places.tiles)
        update();
    if (m_findingsPanel) {
        m_findingsPanel->setGeometry(places.findings);
        m_findingsPanel->setVisible(!places.findings.isEmpty());
    }
    orderPictures();
}

void PlotGrid::showFindings(const Picture* picture) {
    // The picture that goes ahead of the arrays has no peaks yet, and the table should not blink.
    if (picture && m_arraysFollow && m_view.peaks > 0 && !m_peaks.empty())
        return emit findingsChanged();
    std::vector<PeakRow> rows;
    for (const PeakMark& mark : picture ? picture->peaks : std::vector<PeakMark>())
        rows.push_back({plainLine(mark.frequency), plainLine(mark.period), plainLine(mark.level),
                        plainLine(mark.channel), plainLine(mark.angle)});
    std::vector<GaugeReading> readings = picture ? picture->findings.readings : std::vector<GaugeReading>();
    if (rows != m_peaks && m_canvases.contains(PlotKind::Magnitude))
        m_canvases[PlotKind::Magnitude]->pointAt(std::nullopt);
    m_peaks = std::move(rows);
    m_readings = std::move(readings);
    emit findingsChanged();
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
            showFindings(canvas->picture().get());
    });
    connect(canvas, &PlotCanvas::colourRangeEdited, this,
            [this, canvas] { adoptColourRange(*PlanPointer(canvas->plan())); });
    connect(canvas, &PlotCanvas::maximiseToggled, this,
            [this, kind] { setMaximised(m_maximised == kind ? std::nullopt : std::optional(kind)); });
    connect(canvas, &PlotCanvas::focusRequested, this, [this, kind] { bringIntoFocus(kind); });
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
    connect(canvas, &QWidget::customContextMenuRequested, this,
            [this, canvas](QPoint point) { showPlotMenu(*this, *canvas, point); });
    return canvas;
}

} // namespace fftx
