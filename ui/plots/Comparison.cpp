#include "plots/Planner.h"

#include "analysis/Levels.h"
#include "analysis/SectionLine.h"

#include <fmt/format.h>

namespace fftx {
namespace {

bool haveSameBins(const PlotAxis& a, const PlotAxis& b) {
    const double tolerance = 1e-6 * std::abs(a.step);
    return a.length == b.length && std::abs(a.first - b.first) <= tolerance &&
           std::abs(a.step - b.step) * static_cast<double>(a.length) <= 1e3 * tolerance;
}

/// Every level of a layer, in the unit shown. Decibels stop at round-off, so that two empty bins do not differ.
Array levelsToSubtract(const Layer& layer, double roundOff) {
    const FrameRequest whole = wholeRequest(layer.source.section, Quantity::Magnitude);
    Array levels = renderFrame(layer.source.array->get(), whole).values.copy(DType::Float64);
    if (layer.quantity == Quantity::Decibels) {
        const double floor = std::max(std::pow(roundOff, 1 / layer.factor) * largestMagnitude(levels), 1e-300);
        for (double& level : std::span(levels.data<double>(), levels.size()))
            level = 20 * layer.factor * std::log10(std::max(level, floor));
    }
    return levels;
}

void subtractPinned(PlotPlan& plan, const PlotPlan& pinned, LazyPool& pool) {
    if (!haveSameBins(plan.x, pinned.x) || !haveSameBins(plan.y, pinned.y) ||
        plan.layers.size() != pinned.layers.size()) {
        plan.notes.emplace_back("the pinned result has other bins, so there is no difference");
        return;
    }
    const double roundOff = std::max(plan.roundOff, pinned.roundOff);
    for (std::size_t i = 0; i < plan.layers.size(); ++i) {
        const Layer mine = plan.layers[i];
        const Layer& theirs = pinned.layers[i];
        const FrameRequest whole = wholeRequest(mine.source.section, Quantity::Real);
        PlotSource source{
            .key = fmt::format("({}) - ({}) {}", sectionKey(mine.source), sectionKey(theirs.source), plan.value.unit),
            .section = plainSection({whole.y.size(), whole.x.size()}, 1, plan.isImage ? 0 : -1)};
        if (mine.source.array) {
            source.array = pool.share<Array>(source.key, [=] {
                Array levels = levelsToSubtract(mine, roundOff);
                const Array others = levelsToSubtract(theirs, roundOff);
                double* const first = levels.data<double>();
                std::transform(first, first + levels.size(), others.data<double>(), first, std::minus<>());
                return levels;
            });
        }
        plan.layers[i] = {.source = source,
                          .quantity = Quantity::Real,
                          .label = mine.label,
                          .colour = mine.colour,
                          .positiveCount = mine.positiveCount};
    }
    plan.title += " minus pinned";
    plan.value = {.name = "Difference", .unit = plan.rangeRule == RangeRule::Decibels ? "dB" : plan.value.unit};
    plan.rangeRule = RangeRule::Signed;
    plan.hasLevelRange = false;
    plan.rangeLow = plan.rangeHigh = std::nullopt;
    plan.strongest = plan.topLevel = nullptr;
    plan.peaks = nullptr;
}

void overlayPinned(PlotPlan& plan, const PlotPlan& pinned) {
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
        layer.label = layer.label.empty() ? "pinned" : "pinned " + layer.label;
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

} // namespace

void compareWithPinned(PlotPlan& plan, const PlotPlan& pinned, Comparison comparison, LazyPool& pool) {
    if (!pinned.layers.front().source.array)
        return;
    if (plan.isImage != pinned.isImage || plan.x.unit != pinned.x.unit || plan.value.unit != pinned.value.unit)
        plan.notes.emplace_back("the pinned result has other axes or units");
    else if (comparison == Comparison::Difference)
        subtractPinned(plan, pinned, pool);
    else
        overlayPinned(plan, pinned);
}

} // namespace fftx
