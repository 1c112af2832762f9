#include "pages/filter/FilterFigure.h"

#include "pages/filter/FilterRunner.h"
#include "paint/FigurePage.h"
#include "paint/PlotRenderer.h"

#include <QPainter>

namespace fftx {

Drawing drawFilterFigure(const FilterJob& job, const FilterScene& scene, const Zoom& zoom, const FigureStyle& style) {
    const double unit = FigurePage::unitSize(style);
    const QRect page({}, style.size / unit);
    std::vector<PlanPointer> plans;
    plans.reserve(scene.plots.size());
    for (const FilterPlot& plot : scene.plots)
        plans.push_back(plot.plan);
    const std::vector<QRect> tiles = tilePlots(plans, page);

    const std::unique_ptr<Pipeline> pipeline = makeLocalPipeline();
    Shots taken;
    std::vector<PlotGeometry> layouts(plans.size());
    // The first pass finds the ranges, whose labels decide how much room the pictures have.
    for (int pass = 0; pass < 2; ++pass) {
        std::vector<ShotOrder> orders;
        for (std::size_t i = 0; i < plans.size(); ++i) {
            const Picture* picture = pass == 0 ? nullptr : taken.shots[i]->picture.get();
            layouts[i] = layOutPlot(picture ? *picture->plan : *plans[i], zoom, picture, tiles[i].size(), unit);
            orders.push_back({scene.plots[i], layouts[i].viewport});
            if (picture)
                orders.back().viewport.values = picture->range;
        }
        taken = takeShots(*pipeline, previewOf(job), orders, {});
    }

    return [=, isDark = style.dark](QPaintDevice& device, double scale, bool isVector) {
        const Theme& theme = isDark ? darkTheme() : lightTheme();
        PlotRenderer renderer;
        PlotRenderer::Page sheet(renderer, device, scale, theme, isVector);
        sheet.painter().fillRect(page.adjusted(0, 0, 2, 2), theme.base);
        for (std::size_t i = 0; i < tiles.size(); ++i)
            sheet.paintPlot(tiles[i].topLeft(), *taken.shots[i]->picture, layouts[i]);
    };
}

} // namespace fftx
