#include "canvas/PlotMenu.h"

#include <QMenu>

namespace fftx {

void showPlotMenu(PlotGrid& grid, PlotCanvas& canvas, QPoint point,
                  const std::function<void(const std::vector<PlotKind>&)>& choosePlots) {
    auto* menu = new QMenu(&grid);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const PlotKind kind = canvas.plan()->kind;
    const std::vector<PlotKind> shown = grid.shownPlots();
    const auto toggle = [=](PlotKind toggled) {
        std::vector<PlotKind> kinds = shown;
        if (std::erase(kinds, toggled) == 0)
            kinds.push_back(toggled);
        choosePlots(kinds);
    };

    menu->addAction(PlotGrid::tr("Reset Zoom"), &grid, [&grid] { grid.resetZoom(); });
    if (kind == PlotKind::Input && !canvas.plan()->slices.empty())
        menu->addAction(PlotGrid::tr("Select All Data"), &grid, [&grid] { emit grid.sliceSelected({}); });
    const bool isMaximised = grid.maximised() == kind;
    menu->addAction(isMaximised ? PlotGrid::tr("Restore") : PlotGrid::tr("Maximise"), &canvas,
                    &PlotCanvas::maximiseToggled)
        ->setEnabled(isMaximised || shown.size() > 1);
    menu->addAction(PlotGrid::tr("Hide"), &grid, [=] { toggle(kind); })->setEnabled(shown.size() > 1);

    QMenu* plots = menu->addMenu(PlotGrid::tr("Plots"));
    for (PlotKind available : grid.availablePlots()) {
        QAction* action = plots->addAction(plotTitle(available), &grid, [=] { toggle(available); });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(shown, available) > 0);
        action->setEnabled(!action->isChecked() || shown.size() > 1);
    }

    menu->addSeparator();
    menu->addAction(PlotGrid::tr("Copy This Plot"), &grid, [&grid, kind] { emit grid.copyRequested(kind); });
    menu->addAction(PlotGrid::tr("Copy All Plots"), &grid, [&grid] { emit grid.copyRequested(std::nullopt); });
    menu->addAction(PlotGrid::tr("Save This Plot…"), &grid, [&grid, kind] { emit grid.saveRequested(kind); });
    menu->addAction(PlotGrid::tr("Save All Plots…"), &grid, [&grid] { emit grid.saveRequested(std::nullopt); });
    menu->popup(canvas.mapToGlobal(point));
}

} // namespace fftx
