#include "canvas/PlotGrid.h"

#include "canvas/PictureThread.h"
#include "canvas/PlotCanvas.h"
#include "canvas/PlotMenu.h"
#include "scene/Planner.h"

#include <QEvent>
#include <QPointer>

namespace fftx {

class PlotGrid::Implementation {
public:
    explicit Implementation(PlotGrid& owner)
        : grid(owner), thread([this](const PicturePointer& picture) {
              QMetaObject::invokeMethod(
                  &grid, [this, picture] { receive(picture); }, Qt::QueuedConnection);
          }) {}

    struct Tile {
        /// The grid owns it.
        PlotCanvas* canvas = nullptr;
        /// What was last asked of the thread.
        PlanPointer orderedPlan;
        Viewport orderedViewport;
    };

    std::vector<PlotKind> visiblePlots() const {
        const std::vector<PlotKind> shown = grid.shownPlots();
        return maximised && std::ranges::count(shown, *maximised) ? std::vector{*maximised} : shown;
    }

    void replan() {
        if (!result)
            return;
        scene.emplace(*result, view);
        const std::optional<Scene> pinnedScene = pinned ? std::optional(Scene(*pinned, scene->view)) : std::nullopt;
        const std::vector<PlotKind> kinds = visiblePlots();
        // The old plans live until the new ones have taken over what they computed.
        std::vector<PlanPointer> newPlans;
        newPlans.reserve(kinds.size());
        for (PlotKind kind : kinds)
            newPlans.push_back(Planner(*scene, pool).plan(kind, pinnedScene ? &*pinnedScene : nullptr));
        plans = std::move(newPlans);

        for (auto& [kind, tile] : tiles) {
            if (!std::ranges::count(kinds, kind)) {
                tile.canvas->hide();
                tile.canvas->setPlan(nullptr);
                tile.canvas->setPicture(nullptr);
                tile.orderedPlan.reset();
            }
        }
        for (const PlanPointer& plan : plans) {
            PlotCanvas*& canvas = tiles[plan->kind].canvas;
            canvas = canvas ? canvas : makeCanvas(plan->kind);
            canvas->setPlan(plan);
            canvas->show();
        }
        thread.setPlans(plans);
        arrange();
        if (auto latest = slidersOfPlans(*scene, plans); latest != sliders) {
            sliders = std::move(latest);
            emit grid.slidersChanged();
        }
        if (!std::ranges::count(kinds, PlotKind::Magnitude))
            showPeaks({});
    }

    void arrange() {
        const std::vector<QRect> places = tilePlots(plans, grid.rect());
        for (std::size_t i = 0; i < plans.size(); ++i) {
            tiles[plans[i]->kind].canvas->setGeometry(places[i]);
            if (i > 0)
                QWidget::setTabOrder(tiles[plans[i - 1]->kind].canvas, tiles[plans[i]->kind].canvas);
        }
        orderPictures();
    }

    /// The frames that the pipeline would have to supply; unset if frames cannot stand in for what is missing.
    std::optional<std::vector<StageRequest>> missingFrames(const PlotPlan& plan, const Viewport& viewport) const {
        std::vector<StageRequest> missing;
        for (const Layer& layer : plan.layers) {
            if (layer.source.array || !plan.message.empty())
                continue;
            if (!layer.source.stage)
                return {};
            for (const FrameRequest& request : framesOfLayer(plan, layer, viewport)) {
                if (!findGivenFrame(givenFrames, {*layer.source.stage, request}))
                    missing.push_back({*layer.source.stage, request});
            }
        }
        return missing;
    }

    void orderPictures() {
        for (const PlanPointer& plan : plans) {
            Tile& tile = tiles[plan->kind];
            const Viewport viewport = tile.canvas->wantedViewport();
            if (tile.orderedPlan == plan && tile.orderedViewport == viewport)
                continue;
            // Until the new picture comes, the old one follows the zoom.
            if (tile.orderedViewport != viewport)
                tile.canvas->update();
            if (const auto missing = missingFrames(*plan, viewport); missing && missing->empty()) {
                std::tie(tile.orderedPlan, tile.orderedViewport) = std::pair(plan, viewport);
                const PicturePointer& shown = tile.canvas->picture();
                const bool keepsRange = rangeHolds > 0 && shown && shown->message.empty() &&
                                        shown->plan->value.zoomKey == plan->value.zoomKey;
                thread.order({plan, viewport, givenFrames, keepsRange ? std::optional(shown->range) : std::nullopt});
            }
        }
    }

    void receive(const PicturePointer& picture) {
        PlotCanvas& canvas = *tiles[picture->plan->kind].canvas;
        if (!canvas.plan())
            return;
        canvas.setPicture(picture);
        if (picture->plan->kind == PlotKind::Magnitude)
            showPeaks(picture->peaks);
        // Wider labels on the picture's range may have changed the room for it.
        orderPictures();
        if (grid.isSettled())
            emit grid.settled();
    }

    void showPeaks(const std::vector<PeakMark>& marks) {
        std::vector<PeakRow> rows;
        rows.reserve(marks.size());
        for (const PeakMark& mark : marks)
            rows.push_back(
                {plainLine(mark.frequency), plainLine(mark.period), plainLine(mark.level), plainLine(mark.channel)});
        if (rows != peaks) {
            peaks = std::move(rows);
            emit grid.peaksChanged();
        }
    }

    void editView(const ViewSettings& edited) {
        grid.setView(edited);
        emit grid.viewEdited(edited);
    }

    /// The range of levels is a setting, so that it can be undone and saved; other ranges stay in the zoom.
    void adoptColourRange(const PlotPlan& plan) {
        if (!plan.hasLevelRange)
            return;
        ViewSettings edited = view;
        edited.rangeLow = edited.rangeHigh = std::nullopt;
        if (const auto entry = zoom.extract(plan.value.zoomKey)) {
            const double grain = std::pow(10.0, std::floor(std::log10(entry.mapped().size())) - 2);
            const auto rounded = [&](double value) {
                return QString::number(std::round(value / grain) * grain, 'g', 14).toDouble();
            };
            edited.rangeLow = rounded(entry.mapped().low);
            edited.rangeHigh = rounded(entry.mapped().high);
        }
        editView(edited);
        orderPictures();
    }

    PlotCanvas* makeCanvas(PlotKind kind) {
        auto* canvas = new PlotCanvas(renderer, zoom, overlays, &grid);
        canvas->setObjectName(QString::fromStdString(nameOf(kind) + "Plot"));
        canvas->setAccessibleName(tr("%1 plot").arg(plotTitle(kind)));
        canvas->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(canvas, &PlotCanvas::readoutChanged, &grid, &PlotGrid::readoutChanged);
        connect(canvas, &PlotCanvas::zoomChanged, &grid, [this] { orderPictures(); });
        connect(canvas, &PlotCanvas::colourRangeEdited, &grid,
                [this, canvas] { adoptColourRange(*PlanPointer(canvas->plan())); });
        connect(canvas, &PlotCanvas::maximiseToggled, &grid,
                [this, kind] { grid.setMaximised(maximised == kind ? std::nullopt : std::optional(kind)); });
        connect(canvas, &PlotCanvas::regionSelected, &grid,
                [this](const PlotPlan& plan, const QRectF& region, bool isFinal) {
                    if (const auto slices = slicesOfRegion(plan, region))
                        isFinal ? emit grid.sliceSelected(*slices) : emit grid.sliceDragged(*slices);
                });
        connect(canvas, &PlotCanvas::selectionCleared, &grid, [this] { emit grid.sliceSelected({}); });
        connect(canvas, &PlotCanvas::overlayChanged, &grid, [this] {
            if (tiles.contains(PlotKind::Input))
                tiles[PlotKind::Input].canvas->update();
        });
        connect(canvas, &QWidget::customContextMenuRequested, &grid, [this, canvas](QPoint point) {
            showPlotMenu(grid, *canvas, point, [this](const std::vector<PlotKind>& kinds) {
                ViewSettings edited = view;
                edited.plots = kinds;
                maximised.reset();
                editView(edited);
            });
        });
        return canvas;
    }

    PlotGrid& grid;
    std::optional<Result> result;
    std::optional<Result> pinned;
    ViewSettings view;
    std::optional<PlotKind> maximised;
    Zoom zoom;
    GivenFrames givenFrames;
    PlotOverlays overlays;
    int rangeHolds = 0;

    std::optional<Scene> scene;
    LazyPool pool;
    std::vector<PlanPointer> plans;
    std::vector<AxisSlider> sliders;
    std::vector<PeakRow> peaks;
    PlotRenderer renderer;
    std::map<PlotKind, Tile> tiles;
    /// Last, so that it stops before the rest is destroyed.
    PictureThread thread;
};

PlotGrid::PlotGrid(QWidget* parent) : QWidget(parent), m_implementation(std::make_unique<Implementation>(*this)) {
    setMinimumSize(320, 200);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

PlotGrid::~PlotGrid() {
    // The canvases refer to the renderer and the zoom.
    for (const auto& entry : m_implementation->tiles)
        delete entry.second.canvas;
    // An overlay may hold the ranges.
    m_implementation->overlays.clear();
}

bool PlotGrid::event(QEvent* event) {
    const bool isHandled = QWidget::event(event);
    const QEvent::Type type = event->type();
    if (m_implementation &&
        (type == QEvent::Resize || type == QEvent::FontChange || type == QEvent::ScreenChangeInternal))
        m_implementation->arrange();
    return isHandled;
}

void PlotGrid::setResult(const Result& result) {
    Implementation& self = *m_implementation;
    if (self.result && self.result->job.data.values.shape() != result.job.data.values.shape())
        self.zoom.clear();
    if (self.result && self.result->job.data.name != result.job.data.name)
        std::erase_if(self.zoom, [](const auto& entry) { return entry.first.starts_with("value"); });
    self.result = result;
    self.givenFrames.clear();
    self.replan();
}

void PlotGrid::setView(const ViewSettings& view) {
    Implementation& self = *m_implementation;
    if (self.view == view)
        return;
    // A range or band that was just typed must show, whatever had been dragged.
    const bool hasNewRange = view.rangeLow != self.view.rangeLow || view.rangeHigh != self.view.rangeHigh;
    for (const PlanPointer& plan : self.plans) {
        if (hasNewRange && plan->hasLevelRange)
            self.zoom.erase(plan->value.zoomKey);
    }
    if (view.band != self.view.band)
        self.zoom.clear();
    self.view = view;
    self.replan();
}

void PlotGrid::setPinned(const std::optional<Result>& pinned) {
    m_implementation->pinned = pinned;
    m_implementation->replan();
}

std::vector<PlotKind> PlotGrid::availablePlots() const {
    std::vector<PlotKind> kinds;
    const std::optional<Scene>& scene = m_implementation->scene;
    for (std::size_t i = 0; scene && i < enumNames(PlotKind{}).size(); ++i) {
        if (scene->objectionTo(static_cast<PlotKind>(i)).empty())
            kinds.push_back(static_cast<PlotKind>(i));
    }
    return kinds;
}

std::vector<PlotKind> PlotGrid::shownPlots() const {
    const std::optional<Scene>& scene = m_implementation->scene;
    if (!scene)
        return {};
    std::vector<PlotKind> kinds;
    for (PlotKind kind : m_implementation->view.plots) {
        if (scene->objectionTo(kind).empty() && !std::ranges::count(kinds, kind))
            kinds.push_back(kind);
    }
    return kinds.empty() ? scene->defaultPlots() : kinds;
}

void PlotGrid::setMaximised(std::optional<PlotKind> kind) {
    m_implementation->maximised = kind;
    m_implementation->replan();
}

std::optional<PlotKind> PlotGrid::maximised() const {
    return m_implementation->maximised;
}

void PlotGrid::resetZoom() {
    m_implementation->zoom.clear();
    m_implementation->orderPictures();
}

void PlotGrid::setZoom(const Zoom& zoom) {
    m_implementation->zoom = zoom;
    m_implementation->orderPictures();
}

void PlotGrid::addOverlay(std::unique_ptr<PlotOverlay> overlay) {
    m_implementation->overlays.push_back(std::move(overlay));
}

std::shared_ptr<void> PlotGrid::holdRanges() {
    ++m_implementation->rangeHolds;
    return {this, [grid = QPointer(this)](void*) {
                if (grid && --grid->m_implementation->rangeHolds == 0)
                    QMetaObject::invokeMethod(
                        grid, [grid] { grid->m_implementation->replan(); }, Qt::QueuedConnection);
            }};
}

std::vector<AxisSlider> PlotGrid::sliders() const {
    return m_implementation->sliders;
}

std::vector<PeakRow> PlotGrid::peaks() const {
    return m_implementation->peaks;
}

Figure PlotGrid::figure(std::optional<PlotKind> only) const {
    const Implementation& self = *m_implementation;
    Figure figure{self.result.value_or(Result{}), self.pinned, self.view, self.zoom};
    figure.view.plots = only ? std::vector{*only} : self.visiblePlots();
    // A plot that is still waiting has nothing to put in a figure.
    if (figure.result.difference.isNull() && figure.view.plots.size() > 1)
        std::erase(figure.view.plots, PlotKind::Error);
    return figure;
}

std::vector<StageRequest> PlotGrid::wantedFrames() const {
    const Implementation& self = *m_implementation;
    std::vector<StageRequest> wanted;
    for (const PlanPointer& plan : self.plans) {
        if (const auto missing = self.missingFrames(*plan, self.tiles.at(plan->kind).canvas->wantedViewport()))
            wanted.insert(wanted.end(), missing->begin(), missing->end());
    }
    return wanted;
}

void PlotGrid::showFrame(const StageRequest& wanted, const Frame& frame) {
    if (!std::ranges::count(wantedFrames(), wanted))
        return;
    m_implementation->givenFrames.emplace_back(wanted, frame);
    m_implementation->orderPictures();
}

bool PlotGrid::isSettled() const {
    const Implementation& self = *m_implementation;
    return self.result && std::ranges::all_of(self.plans, [&](const PlanPointer& plan) {
               const PlotCanvas& canvas = *self.tiles.at(plan->kind).canvas;
               const PicturePointer& picture = canvas.picture();
               return picture && picture->plan == plan && picture->viewport == canvas.wantedViewport();
           });
}

} // namespace fftx
