#include "canvas/PlotMenu.h"

#include "scene/Diagram.h"

#include <QMenu>

namespace fftx {

void fillWithPlots(QMenu& menu, PlotGrid& grid) {
    menu.clear();
    const std::vector<PlotKind>& shown = grid.shownPlots();
    for (PlotKind kind : grid.availablePlots()) {
        QAction* action = menu.addAction(plotTitle(kind), &grid, [&grid, kind] { grid.togglePlot(kind); });
        action->setCheckable(true);
        action->setChecked(std::ranges::count(shown, kind) > 0);
        action->setEnabled(!action->isChecked() || shown.size() > 1);
    }
}

void showPlotMenu(PlotGrid& grid, PlotCanvas& canvas, QPoint point) {
    auto* menu = new QMenu(&grid);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const PlotKind kind = canvas.plan()->kind;
    const std::vector<PlotKind> shown = grid.shownPlots();

    menu->addAction(PlotGrid::tr("Reset Zoom"), &grid, [&grid] { grid.resetZoom(); });
    if (kind == PlotKind::Input && !canvas.plan()->slices.empty())
        menu->addAction(PlotGrid::tr("Select All Data"), &grid, [&grid] { emit grid.sliceSelected({}); });
    const bool isMaximised = grid.maximised() == kind;
    menu->addAction(isMaximised ? PlotGrid::tr("Restore") : PlotGrid::tr("Maximise"), &canvas,
                    &PlotCanvas::maximiseToggled)
        ->setEnabled(isMaximised || shown.size() > 1);
    menu->addAction(PlotGrid::tr("Hide"), &grid, [&grid, kind] { grid.togglePlot(kind); })
        ->setEnabled(shown.size() > 1);

    fillWithPlots(*menu->addMenu(PlotGrid::tr("Plots")), grid);

    menu->addSeparator();
    menu->addAction(PlotGrid::tr("Copy This Plot"), &grid, [&grid, kind] { emit grid.copyRequested(kind); });
    menu->addAction(PlotGrid::tr("Copy All Plots"), &grid, [&grid] { emit grid.copyRequested(std::nullopt); });
    menu->addAction(PlotGrid::tr("Save This Plot…"), &grid, [&grid, kind] { emit grid.saveRequested(kind); });
    menu->addAction(PlotGrid::tr("Save All Plots…"), &grid, [&grid] { emit grid.saveRequested(std::nullopt); });
    const std::shared_ptr<const DiagramPlan>& diagram = canvas.plan()->diagram;
    if (diagram ? static_cast<bool>(diagram->tabulate) : !canvas.plan()->isImage)
        menu->addAction(diagram ? PlotGrid::tr("Save Numbers as .csv…") : PlotGrid::tr("Save Curves as .csv…"), &grid,
                        [&grid, kind] { emit grid.curvesRequested(kind); });
    menu->popup(canvas.mapToGlobal(point));
}

} // namespace fftx
