#include "compare/PlotArguments.h"

#include "paint/FigurePage.h"

#include <algorithm>

namespace fftx {
namespace {

/// Whether --pin with its file gives the same trace.
bool isRepeatedByItsFile(const Pin& pin, const Settings& shown) {
    const std::string& path = pin.settings.source.path;
    if (path.empty() || (!pin.follows && path == shown.source.path))
        return false;
    // Beside a generator, the command reads the file with the generator's rate, and the window with its own.
    Settings asCommand = followedBy(shown, path);
    asCommand.source = shown.source;
    asCommand.source.generator = {};
    asCommand.source.editedBins.clear();
    asCommand.source.path = path;
    if (shown.source.path.empty())
        asCommand.source.shape.clear();
    return asCommand == followedBy(pin.follows ? shown : pin.settings, path);
}

} // namespace

ViewSettings viewWithZoom(const Figure& figure) {
    ViewSettings view = figure.view;
    for (const PlanPointer& plan : plansOfFigure(figure)) {
        if (const auto range = figure.zoom.find(plan->value.zoomKey); plan->hasLevelRange && range != figure.zoom.end())
            std::tie(view.rangeLow, view.rangeHigh) = std::pair(range->second.low, range->second.high);
        std::vector<double> band;
        bool isZoomed = false;
        for (const PlotAxis* axis : {&plan->x, &plan->y}) {
            if (!axis->bins || plan->kind == PlotKind::Profile)
                continue;
            isZoomed |= figure.zoom.contains(axis->zoomKey);
            const auto frequencyAt = [&](double place) { return axis->first + axis->positionAt(place) * axis->step; };
            const Interval places = axis->viewIn(figure.zoom);
            const auto [low, high] = std::minmax({frequencyAt(places.low), frequencyAt(places.high)});
            band.insert(band.end(), {low, high});
        }
        if (isZoomed)
            view.band = band;
    }
    return view;
}

PinArguments pinArguments(const Settings& shown, const std::vector<Pin>& pins) {
    PinArguments made;
    std::vector<std::string> labels{shown.view.traceName};
    for (const Pin& pin : pins) {
        if (!pin.isVisible || !pin.result)
            continue;
        made.lacksNewest = !isRepeatedByItsFile(pin, shown);
        made.lacksSome |= made.lacksNewest;
        if (made.lacksNewest)
            continue;
        made.arguments.push_back("--pin=" + pin.settings.source.path);
        labels.push_back(pin.name);
    }
    while (!labels.empty() && labels.back().empty())
        labels.pop_back();
    for (const std::string& label : labels) {
        if (label.empty()) // "--label=" would take the next word.
            made.arguments.insert(made.arguments.end(), {"--label", ""});
        else
            made.arguments.push_back("--label=" + label);
    }
    return made;
}

} // namespace fftx
