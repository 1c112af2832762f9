#include "pages/explore/MeasureTools.h"

#include "controls/PlainText.h"
#include "filter/StartingShapes.h"
#include "pages/explore/BinDragging.h"
#include "pages/explore/ScaleBarTool.h"
#include "pages/explore/SpectrumMarkers.h"
#include "panels/SpectrumPanel.h"

#include <QAction>

namespace fftx {
namespace {

std::size_t rankOf(const Scene& scene) {
    return scene.isForward ? scene.result.resolved.spec.axes.size() : 0;
}

bool isTraceSpectrum(const Scene& scene) {
    return rankOf(scene) == 1 && !scene.isImage();
}

bool isOwnTraceSpectrum(const Scene& scene) {
    return isTraceSpectrum(scene) && !scene.relatesChannels(PlotKind::Magnitude);
}

} // namespace

MeasureTools::MeasureTools(Workspace& workspace, PlotGrid& grid)
    : QObject(&grid), m_workspace(workspace), m_grid(grid) {
    auto markers = std::make_unique<SpectrumMarkers>(workspace, grid);
    auto scaleBar = std::make_unique<ScaleBarTool>(workspace, grid, [this] { refresh(); });
    m_markers = markers.get();
    m_scaleBar = scaleBar.get();
    grid.addOverlay(std::move(markers));
    grid.addOverlay(std::move(scaleBar));
    grid.addOverlay(makeBinDragOverlay(workspace, grid));

    addTraceTools();
    addBinTools();
    addImageTools();
    connect(&grid, &PlotGrid::replanned, this, &MeasureTools::refresh);
    connect(&grid, &PlotGrid::findingsChanged, this, &MeasureTools::refresh);
    connect(&workspace, &Workspace::refreshed, this, &MeasureTools::refresh);
    connect(&workspace.store(), &SettingsStore::changed, this, [this](const Settings& before) {
        if (m_workspace.settings().source.path == before.source.path)
            return;
        m_markers->setAwaitsBand(false);
        m_scaleBar->setOn(false);
    });
    refresh();
}

void MeasureTools::add(const Tool& tool) {
    auto* action = new QAction(iconOf(tool.icon), tool.text, this);
    action->setObjectName(tool.name);
    action->setToolTip(plainTip(tool.tip));
    action->setStatusTip(tool.tip);
    action->setCheckable(static_cast<bool>(tool.isOn));
    connect(action, &QAction::triggered, this, [this, turn = tool.turn](bool isOn) {
        turn(isOn);
        refresh();
    });
    m_actions.append(action);
    m_tools.push_back(tool);
}

void MeasureTools::refresh() {
    const Scene* scene = m_grid.scene();
    if (scene && !isOwnTraceSpectrum(*scene))
        m_markers->setAwaitsBand(false);
    for (int i = 0; i < m_actions.size(); ++i) {
        const bool isOn = m_tools[i].isOn && m_tools[i].isOn();
        m_actions[i]->setChecked(isOn);
        m_actions[i]->setEnabled(isOn || (scene && m_tools[i].suits(*scene)));
    }
}

void MeasureTools::editSpectrum(const QString& label, bool isOn, const SettingsStore::Edit& change) {
    const std::vector<PlotKind>& large = m_grid.largePlots();
    const bool isAside =
        !m_grid.planOf(PlotKind::Magnitude) || (!large.empty() && std::ranges::count(large, PlotKind::Magnitude) == 0);
    if (isOn && m_grid.maximised() != PlotKind::Magnitude)
        m_grid.setMaximised(std::nullopt);
    m_workspace.edit(label, [&](Settings& settings) {
        change(settings);
        if (isOn && isAside)
            choosePlotSet(settings.view, PlotSet::Spectrum);
    });
    m_grid.update();
}

void MeasureTools::addTraceTools() {
    const ViewSettings& view = m_workspace.settings().view;
    add({"measure-distortion", Icon::Distortion, tr("Distortion"),
         tr("THD, SNR, SINAD, SFDR and ENOB of the strongest tone, with its harmonics marked."), isOwnTraceSpectrum,
         [&view] { return view.measuresDistortion; },
         [this](bool isOn) {
             editSpectrum(tr("Distortion"), isOn,
                          [isOn](Settings& settings) { settings.view.measuresDistortion = isOn; });
         }});
    add({"measure-band", Icon::Band, tr("Band power"),
         tr("The power and RMS value in a band that you drag on the spectrum."), isOwnTraceSpectrum,
         [this, &view] { return m_markers->awaitsBand() || !view.powerBand.empty(); },
         [this](bool isOn) {
             m_markers->setAwaitsBand(isOn);
             editSpectrum(tr("Band"), isOn, [](Settings& settings) { settings.view.powerBand.clear(); });
         }});
    add({"measure-cursors", Icon::Cursors, tr("Cursors"),
         tr("Two cursors to drag along the spectrum, with their difference. They snap to labelled peaks."),
         isTraceSpectrum, [&view] { return !view.cursors.empty(); },
         [this](bool isOn) {
             if (isOn && !m_grid.planOf(PlotKind::Magnitude))
                 m_grid.bringIntoFocus(PlotKind::Magnitude);
             const std::vector<double> cursors = isOn ? m_markers->startingCursors() : std::vector<double>();
             editSpectrum(tr("Cursors"), isOn, [&](Settings& settings) { settings.view.cursors = cursors; });
         }});
    add({"measure-transfer", Icon::Transfer, tr("Transfer"),
         tr("The transfer function from a reference channel to the others, as a Bode plot with their coherence."),
         [this](const Scene& scene) {
             return isTraceSpectrum(scene) && channelNamesOf(m_workspace.draft()).size() > 1;
         },
         [&view] { return view.scale == Scale::Transfer; },
         [this](bool isOn) {
             editSpectrum(tr("Transfer function"), isOn, [&](Settings& settings) {
                 chooseScale(settings, m_workspace, isOn ? Scale::Transfer : Scale::Amplitude);
             });
         }});
}

void MeasureTools::addBinTools() {
    const Settings& current = m_workspace.settings();
    add({"measure-energy", Icon::Energy, tr("Energy"),
         tr("The energy summed over the samples, and over the bins. Parseval's theorem makes them equal."),
         [](const Scene& scene) { return scene.isForward && !scene.result.fold; },
         [&current] { return current.view.measuresEnergy; },
         [this](bool isOn) {
             editSpectrum(tr("Energy"), isOn, [isOn](Settings& settings) { settings.view.measuresEnergy = isOn; });
         }});
    add({"drag-bins", Icon::Generate, tr("Drag bins"),
         tr("Drag a bin's magnitude or phase, and the signal follows. This takes off any window, padding, segments "
            "and trend removal. The file is not changed."),
         [](const Scene& scene) { return isOwnTraceSpectrum(scene) && !scene.result.fold; },
         [&current] { return current.view.dragsBins; },
         [this](bool isOn) {
             editSpectrum(tr("Drag bins"), isOn, [isOn](Settings& settings) {
                 settings.view.dragsBins = isOn;
                 if (isOn)
                     keepBinsApart(settings.prepare);
             });
         }});
    add({"clear-bins",
         Icon::Undo,
         tr("Restore bins"),
         tr("Clear the edited bins, and bring back the original signal."),
         [&current](const Scene&) { return !current.source.editedBins.empty(); },
         {},
         [this](bool) {
             m_workspace.edit(tr("Restore bins"), [](Settings& settings) { settings.source.editedBins.clear(); });
         }});
}

void MeasureTools::addImageTools() {
    add({"measure-scale", Icon::Ruler, tr("Set scale"), tr("Calibrate the image by drawing along its scale bar."),
         [](const Scene& scene) { return scene.isForward && scene.isImage() && scene.result.resolved.segmentAxis < 0; },
         [this] { return m_scaleBar->isOn(); },
         [this](bool isOn) {
             m_scaleBar->setOn(isOn);
             m_grid.bringIntoFocus(isOn ? PlotKind::Input : PlotKind::Magnitude);
         }});
    add({"keep-peaks",
         Icon::Spots,
         tr("Bragg filter"),
         tr("Keep only the listed peaks and the centre, and show the image that they make on the Filter page."),
         [](const Scene& scene) { return rankOf(scene) == 2 && scene.objectionTo(PlotKind::Profile).empty(); },
         {},
         [this](bool) { m_workspace.attempt([this] { keepPeaks(); }); }});
    const auto addCurve = [this](const char* name, Icon icon, const QString& text, const QString& tip, PlotKind kind) {
        add({name, icon, text, tip, [kind](const Scene& scene) { return scene.objectionTo(kind).empty(); },
             [this, kind] { return std::ranges::count(m_grid.shownPlots(), kind) > 0; },
             [this, kind](bool) { m_grid.togglePlot(kind); }});
    };
    addCurve("show-radial", Icon::Rings, tr("Radial mean"),
             tr("The radial average: the mean level on each ring about zero frequency."), PlotKind::Radial);
    addCurve("show-profile", Icon::Profile, tr("Line profile"), tr("The levels along a line through zero frequency."),
             PlotKind::Profile);
    addCurve("show-projection", Icon::Rays, tr("Projection"),
             tr("The image summed along parallel rays. Its transform is the line profile."), PlotKind::Projection);
}

void MeasureTools::keepPeaks() {
    const PlanPointer plan = m_grid.planOf(PlotKind::Magnitude);
    const std::vector<QPointF> places = m_grid.peakPlaces();
    if (!plan || places.empty() || m_grid.awaitsFindings())
        throw Error(ErrorCode::Usage, "No peaks are listed, so there is nothing to keep.",
                    "Choose how many under Measure, Peaks.");
    // A filter's y is the earlier axis, whichever way the plot shows them.
    const bool isTransposed = m_grid.scene()->xAxis < m_grid.scene()->yAxis;
    const double bin = std::max(std::abs(plan->x.bins->calibration.step), std::abs(plan->y.bins->calibration.step));
    MaskShapes shapes{.edge = FilterEdge::Gaussian, .invert = true};
    for (const QPointF& place : places) {
        const auto offset = [bin](const PlotAxis& axis, double at) {
            return roundedTo(frequencyAtPlace(axis, at) - axis.bins->calibration.origin, bin / 10);
        };
        const double x = offset(plan->x, place.x());
        const double y = offset(plan->y, place.y());
        shapes.notches.push_back({isTransposed ? FrequencyPoint{x, y} : FrequencyPoint{y, x}});
    }
    // Wide enough to show a lattice's defects, yet clear of the next spot.
    double nearest = INFINITY;
    for (const Notch& notch : shapes.notches)
        nearest = std::min(nearest, std::hypot(notch.centre.x, notch.centre.y));
    // The central spot keeps the brightness.
    shapes.notches.insert(shapes.notches.begin(), Notch());
    for (Notch& notch : shapes.notches)
        notch.width = roundedTo(std::max(nearest / 5, 3 * bin), bin / 10);
    m_workspace.edit(tr("Bragg filter"), [&](Settings& settings) {
        settings.filter.operation = FilterOperation::Mask;
        settings.filter.shapes = shapes;
        settings.filter.strokes.clear();
        // As on a microscope. Continuing a lattice past its edges would disturb it far inside.
        settings.filter.boundary = Boundary::Wrap;
    });
    emit filterRequested();
}

} // namespace fftx
