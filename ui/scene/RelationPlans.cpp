#include "scene/RelationPlans.h"

#include "formats/ReferenceChannel.h"
#include "products/ChannelUnits.h"
#include "products/OwnSamples.h"
#include "products/Relations.h"
#include "scene/LevelFormat.h"
#include "scene/PlanParts.h"
#include "scene/ValueRange.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace fftx {
namespace {

/// A fold has no phases, so its recording is read again while the picture waits: a few seconds for this many samples.
constexpr Index mostSamplesRelatedAnew = Index{1} << 27;

Relation relationOfPlot(const Scene& scene, PlotKind kind) {
    Relation relation =
        relationOf(scene.result, scene.view, kind == PlotKind::Coherence ? Scale::Coherence : scene.view.scale);
    if (scene.result.fold && elementCount(scene.result.job.data.shape()) > mostSamplesRelatedAnew)
        throw Error(ErrorCode::TooLarge, "This recording is too long to relate its channels in a plot.",
                    "Select a range of it, or use the spectrum command.");
    if (scene.isImage() || scene.sumAxis >= 0)
        throw Error(ErrorCode::Usage, "Related channels are shown as traces, and not as an image or a sum.");
    if (kind != PlotKind::Magnitude && kind != PlotKind::Coherence && relation.scale == Scale::Coherence)
        relation.scale = Scale::Cross;
    return relation;
}

void addRelatedLayers(const Scene& scene, const Relation& relation, PlotPlan& plan) {
    const int axis = channelAxisOf(scene.result);
    Section section = scene.output.section;
    if (const int segmentAxis = scene.result.resolved.segmentAxis; segmentAxis >= 0)
        section.axes[segmentAxis] = {};
    const Product related = relatedBinsOf(scene, relation);
    addChannels(scene, plan, {.source = {related, section}});
    std::erase_if(plan.layers, [&](const Layer& layer) {
        return layer.channel >= 0 && isReferenceChannel(scene.result, relation, layer.channel);
    });
    Scene linear = scene;
    linear.view.linear = true;
    for (Layer& layer : plan.layers) {
        const Shape position = positionOfLayer(layer);
        const LevelFormat format = levelFormatOf(linear, position, relation);
        if (format.factor != 1)
            layer.source.product = {product::Scaled{0, {format.factor}}, {related}};
        layer.dataUnit = layer.levelUnit = format.unit;
        layer.shownUnit = format.unit;
        if (relation.scale != Scale::Coherence)
            layer.bins = layer.source;
        if (plan.layers.size() == 1) {
            layer.label.clear();
            layer.colour = 0;
            plan.notes.push_back(channelName(scene.result, position[axis]));
        }
    }
    const std::string against = "against " + channelName(scene.result, relation.reference);
    if (plan.layers.size() == 1)
        plan.notes.back() += " " + against;
    else
        plan.notes.push_back(against);
}

void showRelatedPhase(const Scene& scene, const Relation& relation, Index segments, PlotPlan& plan) {
    const bool unwraps = scene.view.unwrapPhase;
    plan.title = unwraps ? "Unwrapped phase" : "Phase";
    plan.value = {.name = "Phase"};
    plan.rangeRule = unwraps ? RangeRule::Signal : RangeRule::Turn;
    if (unwraps)
        fixValueRange(plan, scene.view.phaseRange);
    // Without its mean, a signal has no phase to speak of at DC.
    const Index anchor = std::llround(plan.x.bins->positionOf(1));
    const Product coherence = relatedBinsOf(scene, {Scale::Coherence, relation.reference});
    // Unrelated signals hardly ever reach ten times their usual coherence.
    const double least = std::min(0.5, 10 / static_cast<double>(segments));
    for (Layer& layer : plan.layers) {
        layer.quantity = unwraps ? Quantity::Real : Quantity::Phase;
        layer.factor = 180 / std::numbers::pi;
        layer.shownUnit = "°";
        if (!unwraps)
            continue;
        const PlotSource bins = layer.source;
        const Index length = bins.section.axes[scene.xAxis].length;
        const Product unwrapped{product::UnwrappedPhase{bins.section, least, std::min(anchor, length - 1)},
                                {bins.product, strongestOf(plan, {coherence, bins.section}), coherence}};
        layer.source = flatSource(unwrapped, 1, length, false);
    }
}

void showRelatedLevels(const Scene& scene, Scale scale, PlotPlan& plan) {
    const bool isLinear = scene.view.linear || scale == Scale::Coherence;
    plan.title = scale == Scale::Transfer ? "Transfer function" : levelName(scale);
    plan.value = {.name = levelName(scale)};
    plan.rangeRule = isLinear ? RangeRule::FromZero : RangeRule::Decibels;
    plan.hasLevelRange = scale != Scale::Coherence;
    plan.rangeLow = plan.hasLevelRange ? scene.view.rangeLow : 0;
    plan.rangeHigh = plan.hasLevelRange ? scene.view.rangeHigh : 1.05;
    for (Layer& layer : plan.layers) {
        layer.quantity = isLinear ? Quantity::Magnitude : Quantity::Decibels;
        layer.factor = !isLinear && isPowerScale(scale) ? 0.5 : 1;
        layer.shownUnit = isLinear ? layer.levelUnit : decibelsRelativeTo(layer.levelUnit);
    }
}

} // namespace

Product crossSumsOf(const Scene& scene, const Relation& relation) {
    if (scene.result.fold)
        return {product::CrossSums{meaningOf(withReadableSamples(scene.result).value()), relation.reference}};
    return {product::CrossSums{scene.meaning, relation.reference}, {stageOf(scene.result, Stage::Output)}};
}

Product relatedBinsOf(const Scene& scene, const Relation& relation) {
    const Product sums = crossSumsOf(scene, relation);
    return {product::Related{std::get<product::CrossSums>(sums.kind).of, relation.scale}, {sums}};
}

PlotPlan relationPlan(const Scene& scene, PlotKind kind) {
    PlotPlan plan = framedPlan(scene, scene.output, scene.xAxis, -1);
    plan.kind = kind;
    plan.title = plotTitle(kind).toStdString();
    std::erase(plan.fixedAxes, scene.result.resolved.segmentAxis);
    Relation relation;
    try {
        relation = relationOfPlot(scene, kind);
    } catch (const Error& error) {
        plan.message = error.what();
        return plan;
    }
    // Where the reference is silent, nothing was measured.
    plan.showsGaps = true;
    plan.roundOff = 0;
    addRelatedLayers(scene, relation, plan);
    const Index segments = averagedSegments(withReadableSamples(scene.result).value_or(scene.result));
    if (kind == PlotKind::Phase) {
        showRelatedPhase(scene, relation, segments, plan);
    } else if (kind == PlotKind::Real || kind == PlotKind::Imaginary) {
        plan.value = {.name = plan.title};
        for (Layer& layer : plan.layers)
            layer.quantity = kind == PlotKind::Real ? Quantity::Real : Quantity::Imaginary;
    } else {
        showRelatedLevels(scene, relation.scale, plan);
    }
    const std::string unit = plan.layers.front().shownUnit.value_or("");
    const bool isShared = std::ranges::all_of(plan.layers, [&](const Layer& layer) { return layer.shownUnit == unit; });
    for (Layer& layer : plan.layers) {
        if (!layer.label.empty())
            layer.label = withUnit(channelName(scene.result, layer.channel), isShared ? "" : layer.levelUnit);
    }
    plan.value.unit = isShared ? unit : plan.rangeRule == RangeRule::Decibels ? "dB re own unit" : "own unit";

    plan.notes.push_back(segments > 1 ? fmt::format("mean of {} segments", segments) : "one segment, not averaged");
    for (const int axis : plan.fixedAxes)
        plan.notes.push_back(scene.describePosition(scene.output, axis));
    return plan;
}

} // namespace fftx
