#include "handout/PrintedPictures.h"

#include "handout/ControlStops.h"
#include "handout/HeldRanges.h"

#include <algorithm>
#include <map>

namespace fftx {
namespace {

/// What tells one view from another.
struct ViewLook {
    std::vector<QImage> panels;
    std::vector<std::string> lines;

    bool operator==(const ViewLook&) const = default;
};

ViewLook lookOfView(const StepView& view, std::vector<Zoom>& ranges) {
    const FigurePage page = view.page(1);
    const QImage whole = renderDrawing(page.drawing(), view.style(1));
    ViewLook look{.lines = view.lines};
    for (const FigurePage::Panel& panel : page.panels())
        look.panels.push_back(whole.copy({panel.corner, panel.geometry.size}));
    ranges.push_back(rangesToHold(page));
    return look;
}

/// A small picture has room for two plots, or one diagram. Of those that change, the later are nearer the result.
std::vector<PlanPointer> plansWorthRepeating(const std::vector<PlanPointer>& plans,
                                             const std::vector<ViewLook>& looks) {
    std::vector<PlanPointer> changing;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        const auto differs = [&](const ViewLook& look) {
            return look.panels.size() != plans.size() || look.panels[i] != looks.front().panels[i];
        };
        if (std::ranges::any_of(looks, differs))
            changing.push_back(plans[i]);
    }
    if (changing.empty())
        changing = plans;
    if (const auto diagram =
            std::ranges::find_if(changing, [](const PlanPointer& plan) { return isDiagram(plan->kind); });
        diagram != changing.end())
        return {*diagram};
    return {changing.end() - std::min<std::ptrdiff_t>(2, std::ssize(changing)), changing.end()};
}

} // namespace

PrintedPictures printedPicturesOf(StepPlotter& plotter) {
    const LessonStep& step = plotter.step();
    plotter.report(0);
    PrintedPictures pictures{plotter.writtenView()};
    if (pictures.main.plans.empty() || step.controls.empty())
        return pictures;

    const std::vector<ControlStops> stops = stopsOfControls(step);
    const auto isDense = [](const PlanPointer& plan) { return isDiagram(plan->kind); };
    const std::size_t most = std::ranges::any_of(pictures.main.plans, isDense) ? 2 : 3;
    std::vector<Zoom> ranges;
    std::vector<ViewLook> looks{lookOfView(pictures.main, ranges)};
    std::map<double, PrintedPictures::Variant> variants;
    for (const std::size_t stop : stops.front().telling) {
        if (variants.size() == most)
            break;
        plotter.report(static_cast<double>(looks.size()) / static_cast<double>(most + 1));
        StopIndices position(stops.size(), 0);
        position.front() = stop;
        try {
            const ControlledSettings controlled = settingsAtStops(step, stops, position);
            StepView view = plotter.view(controlled.settings);
            if (view.plans.empty() || controlled.readings.front().empty())
                continue;
            // The ends of a phase, for one, give the same picture.
            if (ViewLook look = lookOfView(view, ranges); std::ranges::count(looks, look) == 0) {
                looks.push_back(std::move(look));
                variants[stops.front().values[stop]] = {controlled.readings.front(), std::move(view)};
            }
        } catch (const Error& error) {
            if (error.code() == ErrorCode::Cancelled)
                throw;
            plotter.warn("some values of the controls give no picture. " + error.problem());
        }
    }
    for (auto& [value, variant] : variants) {
        variant.view.plans = plansWorthRepeating(variant.view.plans, looks);
        std::erase_if(variant.view.lines,
                      [&](const std::string& line) { return std::ranges::count(pictures.main.lines, line) > 0; });
        pictures.variants.push_back(std::move(variant));
    }
    if (!stops.front().isList)
        pictures.held = rangesCovering(ranges);
    return pictures;
}

} // namespace fftx
