#include "pages/explore/ExplorePage.h"

#include "controls/SegmentedChoice.h"
#include "pages/explore/FindingsPanel.h"
#include "pages/explore/MeasureTools.h"
#include "pages/explore/Overlays.h"
#include "pages/explore/WorkingOverlays.h"
#include "panels/ResultStrip.h"
#include "pipeline/ComputedResult.h"
#include "state/AutomaticExcerpt.h"
#include "state/FrameFeed.h"

#include <QToolButton>
#include <QVBoxLayout>

namespace fftx {

ExplorePage::ExplorePage(Workspace& workspace)
    : m_workspace(workspace), m_grid(new PlotGrid), m_strip(new ResultStrip(workspace)),
      m_tools(new MeasureTools(workspace, *m_grid)) {
    m_grid->setFindingsPanel(new FindingsPanel(workspace, *m_grid));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_grid, 1);
    layout->addWidget(m_strip);

    JobRunner& runner = workspace.runner();
    auto* feed = new FrameFeed(runner.scheduler(), *m_grid, FrameFeed::Previews::None);
    feed->setParent(m_grid);
    connect(feed, &FrameFeed::failed, &runner, &JobRunner::loseFrames);
    connect(&runner, &JobRunner::resultChanged, this, &ExplorePage::showOutcome);
    const auto showTime = [this] {
        if (m_grid->planOf(PlotKind::Cost) && m_workspace.outcome().timing && m_workspace.outcome().route &&
            !m_grid->scene()->result.cost)
            showOutcome();
    };
    connect(&runner, &JobRunner::statusChanged, this, showTime);
    connect(m_grid, &PlotGrid::replanned, this, showTime, Qt::QueuedConnection);

    LiveSession& live = workspace.live();
    connect(&live, &LiveSession::pictureReady, this, &ExplorePage::showLivePicture);
    connect(&live, &LiveSession::changed, this, [this, &live] {
        if (!live.isShown())
            m_liveRanges.reset();
        // Other data must not stand under the name of an input that has brought nothing yet.
        else if (m_workspace.settings().source.path == livePath && !(m_showsLive && live.canFreeze()))
            m_grid->clear();
    });

    m_grid->setView(workspace.settings().view);
    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        if (m_workspace.settings().view != before.view)
            m_grid->setView(m_workspace.settings().view);
    });
    connect(&workspace.pin(), &Pins::changed, this, [this] {
        // A result that is about to be shown brings its pins along.
        if (const Outcome& outcome = m_workspace.outcome(); !outcome.exists() || outcome.request == m_shownRequest)
            m_grid->setPinned(m_workspace.pin().traces());
    });

    connect(m_grid, &PlotGrid::viewEdited, this, &ExplorePage::takeViewEdit);
    connect(m_grid, &PlotGrid::sliceSelected, this, [this](const std::vector<Slice>& slice) {
        m_workspace.adjust(tr("Slice"), [&](Settings& settings) { select(settings, slice); });
        m_workspace.store().endAdjustment();
    });
    connect(m_grid, &PlotGrid::sliceDragged, this, [this](const std::vector<Slice>& slice) {
        m_workspace.adjust(tr("Slice"), [&](Settings& settings) { select(settings, slice); });
    });

    m_grid->addOverlay(makeHandleOverlay(workspace, *m_grid));
    m_grid->addOverlay(makeDrawingOverlay(workspace, *m_grid));
    m_grid->addOverlay(makeWindingOverlay(workspace, *m_grid));
    m_grid->addOverlay(makeOutputOverlay(workspace, *m_grid));
    m_grid->addOverlay(makeTurningOverlay(workspace, *m_grid));
    m_grid->addOverlay(makeCurveOverlay(workspace, *m_grid));
    m_grid->addOverlay(makeWaveOverlay(workspace));
}

QWidget* ExplorePage::makeHeaderControl() {
    auto* sets = new SegmentedChoice;
    sets->setAccessibleName(tr("Arrangement"));
    const QStringList tips{
        tr("The spectrum in focus, with the input and the phase beside it."),
        tr("The data in focus, above its spectrogram if it is cut into segments."),
        tr("The real and imaginary parts, with the magnitude and the phase."),
        tr("Each bin's round-off, against FFTW at a higher precision."),
        tr("How the transform works: winding, phasors, and for few points its matrix and butterflies.")};
    for (std::size_t i = 0; i < namedPlotSets.size(); ++i)
        sets->addSegment(toQt("arrange-" + nameOf(namedPlotSets[i])), plotSetTitle(namedPlotSets[i], false), tips[i]);
    connect(sets, &SegmentedChoice::chosen, this, [this](int index) { showPlotSet(namedPlotSets.at(index)); });
    connect(m_grid, &PlotGrid::replanned, sets, [this, sets] {
        const Scene* scene = m_grid->scene();
        sets->setCurrent(-1);
        for (int i = 0; i < std::ssize(namedPlotSets); ++i) {
            sets->segment(i)->setEnabled(scene && offersPlotSet(*scene, namedPlotSets[i]));
            sets->segment(i)->setText(plotSetTitle(namedPlotSets[i], scene && scene->isImage()));
            if (scene && scene->view.plots.empty() && settledPlotSet(*scene) == namedPlotSets[i])
                sets->setCurrent(i);
        }
    });
    return sets;
}

void ExplorePage::showPlotSet(PlotSet set) {
    m_grid->setMaximised(std::nullopt);
    m_workspace.edit(tr("Arrangement"), [set](Settings& settings) { choosePlotSet(settings.view, set); });
}

void ExplorePage::select(Settings& settings, const std::vector<Slice>& slice) const {
    // A range of an overview is measured as the whole was.
    settings.prepare.segment = settingsWithExcerpt(m_workspace).prepare.segment;
    settings.prepare.slice = slice;
}

void ExplorePage::showOutcome() {
    const Outcome& outcome = m_workspace.outcome();
    Result result = outcome.result;
    if (outcome.timing && outcome.route)
        result.cost = costOf(*outcome.timing, *outcome.route);
    m_showsLive = false;
    m_shownRequest = outcome.request;
    m_grid->setResult(result, !result.hasValues() && !isRemote(result.job), m_workspace.pin().traces());
}

void ExplorePage::showLivePicture(const Result& result) {
    // Scales that followed every picture would shake, so they narrow only now and then.
    constexpr int picturesOnOneScale = 100;
    m_liveRanges = m_livePictures++ % picturesOnOneScale == 0 ? nullptr : m_grid->holdRanges();
    m_showsLive = true;
    m_grid->setResult(result);
}

void ExplorePage::takeViewEdit(const ViewSettings& view) {
    const auto change = [view](Settings& settings) { settings.view = view; };
    if (view.plots != m_workspace.settings().view.plots || view.focus != m_workspace.settings().view.focus)
        m_workspace.edit(tr("Plots"), change);
    else
        m_workspace.adjust(tr("View"), change);
}

} // namespace fftx
