#include "panels/WorkingsPanel.h"

#include "scene/WorkingPlans.h"

#include <bit>

namespace fftx {

WorkingsPanel::WorkingsPanel(Workspace& workspace, const PlotGrid& grid) : SettingsForm(workspace), m_grid(grid) {
    m_winding = addQuantity("winding", tr("Wind at"),
                            tr("The frequency at which the signal is wound. Drag on the centre of mass to move it."),
                            tr("strongest bin"), [this] { return frequencyUnit(); });
    m_time = addSlider(tr("Time"), [](Settings& settings, double value) { settings.view.phasorTime = value; });
    m_time->setObjectName("phasor-time");
    m_terms = addSlider(tr("Terms"), [](Settings& settings, double value) {
        settings.view.terms = static_cast<Index>(std::clamp(value, 0.0, 1e15));
    });
    m_terms->setObjectName("phasor-terms");
    m_stage = addSlider(tr("Stage"), [](Settings& settings, double value) {
        settings.view.stage = static_cast<int>(std::clamp(value, 0.0, 64.0));
    });
    m_stage->setObjectName("stage");
    m_output = addText("bin", tr("Light output"),
                       tr("The row of the matrix, and the paths through the butterflies, that are lit. A click on an "
                          "output sets it too."),
                       tr("none"));
    connect(&grid, &PlotGrid::replanned, this, &WorkingsPanel::showControls);
    onRefresh([this] { showControls(); });
}

bool WorkingsPanel::hasControls() const {
    return std::ranges::any_of(m_grid.shownPlots(), showsWorkings);
}

void WorkingsPanel::showControls() {
    using enum PlotKind;
    const Scene* scene = m_grid.scene();
    if (!scene || !hasControls())
        return;
    const auto shows = [this](PlotKind kind) { return std::ranges::count(m_grid.shownPlots(), kind) > 0; };
    showRow(m_winding, shows(Winding) || shows(Centroid));
    showRow(m_time, shows(Phasors));
    showRow(m_terms, shows(Phasors) && scene->isForward);
    showRow(m_stage, shows(Butterfly));
    showRow(m_output, shows(Matrix) || shows(Butterfly));

    const ViewSettings& view = settings().view;
    const Index length = scene->result.resolved.spec.shape[scene->xAxis];
    const auto stages =
        static_cast<double>(std::bit_width<std::size_t>(std::clamp<Index>(length, 2, mostButterflyPoints)) - 1);
    m_time->setParameter({"time", "How far through the signal the phasors have turned", 0, 0, 1},
                         view.phasorTime.value_or(restingPhasorTime));
    m_terms->setParameter({"terms", "Keeps the phasors of this many of the lowest frequencies; 0 keeps all", 0, 0,
                           static_cast<double>(std::clamp<Index>(length / 2, 1, 100)), true},
                          static_cast<double>(view.terms));
    m_stage->setParameter({"stage", "How many stages of butterflies have been done", 0, 0, stages, true},
                          std::clamp<double>(view.stage.value_or(64), 0, stages));
}

} // namespace fftx
