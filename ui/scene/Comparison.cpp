#include "scene/Comparison.h"

#include "products/ShownAxes.h"
#include "scene/PlanParts.h"
#include "scene/PlotPlans.h"

namespace fftx {
namespace {

/// Frequencies are compared even where the plot counts bins, or offsets from the centre.
bool haveSameBins(const PlotAxis& x, const PlotAxis& y) {
    const auto calibrationOf = [](const PlotAxis& axis) {
        return axis.bins ? axis.bins->calibration : Axis{.step = axis.step, .origin = axis.first, .unit = axis.unit};
    };
    const Axis a = calibrationOf(x);
    const Axis b = calibrationOf(y);
    const double tolerance = 1e-6 * std::abs(a.step);
    return x.length == y.length && a.unit == b.unit && std::abs(a.origin - b.origin) <= tolerance &&
           std::abs(a.step - b.step) * static_cast<double>(x.length) <= 1e3 * tolerance;
}

/// Raw magnitudes show no unit, yet they have one. Data that names none may be in any.
bool mayShareUnit(const Layer& a, const Layer& b) {
    return a.dataUnit == b.dataUnit || a.dataUnit.empty() || b.dataUnit.empty();
}

void subtractPinned(PlotPlan& plan, const PlotPlan& pinned, const std::string& name) {
    if (!haveSameBins(plan.x, pinned.x) || !haveSameBins(plan.y, pinned.y) ||
        plan.layers.size() != pinned.layers.size()) {
        plan.notes.emplace_back("the pinned result has other bins, so there is no difference");
        return;
    }
    if (!std::ranges::equal(plan.layers, pinned.layers, mayShareUnit)) {
        plan.notes.emplace_back("the pinned channels have other units, so there is no difference");
        return;
    }
    const bool isInDecibels = plan.rangeRule == RangeRule::Decibels;
    const double roundOff = std::max(plan.roundOff, pinned.roundOff);
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        const Layer mine = plan.layers[i];
        const Layer& theirs = pinned.layers[i];
        const FrameRequest whole = wholeRequest(mine.source.section, Quantity::Real);
        const product::LevelDifference difference{{mine.source.section, theirs.source.section},
                                                  mine.quantity == Quantity::Decibels,
                                                  mine.factor != 1,
                                                  roundOff};
        plan.layers[i] = {.source = flatSource({difference, {mine.source.product, theirs.source.product}},
                                               whole.y.size(), whole.x.size(), plan.isImage),
                          .quantity = Quantity::Real,
                          .label = mine.label,
                          .colour = mine.colour,
                          .positiveCount = mine.positiveCount,
                          .dataUnit = mine.dataUnit,
                          .shownUnit = isInDecibels ? std::nullopt : mine.shownUnit};
    }
    plan.title += " minus " + name;
    plan.value = {.name = "Difference", .unit = isInDecibels ? "dB" : plan.value.unit};
    plan.rangeRule = RangeRule::Signed;
    plan.isDifference = true;
    plan.showsGaps |= pinned.showsGaps;
    plan.hasLevelRange = false;
    plan.rangeLow = plan.rangeHigh = std::nullopt;
    plan.strongest = plan.topLevel = std::nullopt;
}

void overlayPinned(PlotPlan& plan, const PlotPlan& pinned, const std::string& name) {
    if (plan.isImage) {
        plan.notes.emplace_back("choose Difference to compare with the pinned image");
        return;
    }
    const double offset = (pinned.x.first - plan.x.first) / plan.x.step;
    const double stretch = pinned.x.step / plan.x.step;
    if (!(stretch > 0) || pinned.x.mode != plan.x.mode) {
        plan.notes.emplace_back("the pinned result has another frequency axis");
        return;
    }
    std::vector<Layer> layers = pinned.layers;
    for (Layer& layer : layers) {
        layer.label = layer.label.empty() ? name : name + ' ' + layer.label;
        layer.colour += static_cast<int>(plan.layers.size());
        layer.offset = offset;
        layer.stretch = stretch;
        layer.bins.reset();
    }
    for (Layer& layer : plan.layers)
        layers.emplace_back(layer).label = layer.label.empty() ? "current" : layer.label;
    plan.layers = std::move(layers);

    const bool isZoomed = plan.x.home != plan.x.extent;
    const Interval home = plan.x.home;
    const double lowest = plan.x.mode == FrequencyAxis::Linear ? 0 : 1;
    plan.x.cover(
        {std::min(lowest, offset + lowest * stretch),
         std::max(static_cast<double>(plan.x.length - 1), offset + static_cast<double>(pinned.x.length - 1) * stretch)},
        false);
    if (isZoomed)
        plan.x.home = home;
}

void comparePlans(PlotPlan& plan, const PlotPlan& pinned, Comparison comparison, bool isHeldMaximum) {
    const std::string name = isHeldMaximum ? "held max" : "pinned";
    const bool sharesUnits = plan.value.unit == pinned.value.unit &&
                             std::ranges::find_first_of(plan.layers, pinned.layers, mayShareUnit) != plan.layers.end();
    if (plan.isImage != pinned.isImage || plan.x.unit != pinned.x.unit || !sharesUnits)
        plan.notes.emplace_back("the pinned result has other axes or units");
    else if (comparison == Comparison::Difference)
        subtractPinned(plan, pinned, name);
    else
        overlayPinned(plan, pinned, name);
}

} // namespace

void compareWithPinned(PlotPlan& plan, const Scene& scene, const std::vector<PinnedTrace>& pinned) {
    for (const PinnedTrace& trace : pinned) {
        const Result& result = trace.result;
        if (!plan.hasLevelRange || !Scene(result, scene.view).objectionTo(plan.kind).empty() ||
            (plan.kind == PlotKind::Spectrogram && (scene.result.fold || result.fold || result.isHeldMaximum)))
            continue;
        const Scene alike(withAxisUnitsOf(scene.result, result), scene.view, scene.units);
        comparePlans(plan, planAlone(alike, plan.kind), scene.view.comparison, result.isHeldMaximum);
    }
}

} // namespace fftx
