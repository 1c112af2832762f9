#include "scene/LevelPlans.h"

#include "analysis/LineSampling.h"
#include "analysis/Units.h"
#include "core/Sampling.h"
#include "scene/PlanParts.h"
#include "scene/ProjectionPlan.h"
#include "scene/RecordingPlans.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numbers>

namespace fftx {
namespace {

std::vector<double> frequencyStepsOf(const Scene& scene) {
    std::vector<double> steps;
    steps.reserve(scene.output.axes.size());
    for (const Axis& axis : scene.output.axes)
        steps.push_back(axis.step);
    return steps;
}

void describeLevels(const Scene& scene, PlotPlan& plan) {
    const Result& result = scene.result;
    const Scale scale = scene.scale;
    const bool isLinear = scene.view.linear || !scene.isForward;
    plan.value = {.name = levelName(scale)};
    plan.rangeRule = isLinear ? RangeRule::FromZero : RangeRule::Decibels;
    plan.hasLevelRange = true;
    plan.rangeLow = scene.view.rangeLow;
    plan.rangeHigh = scene.view.rangeHigh;
    plan.colourMap = scene.view.colourMap;
    if (scale != Scale::Raw)
        plan.notes.emplace_back(scene.isOneSided ? "one-sided" : "two-sided");
    if (scene.decibels == DecibelReference::Milliwatt)
        plan.notes.push_back(fmt::format("into {:g} Ω", scene.view.loadOhms));
    if (scene.decibels != scene.view.decibels && !isLinear && !needsReference(scene.view.scale.value_or(scale)))
        plan.notes.emplace_back("not in dBV or dBm, as the values are not in volts");
    if (result.job.data.sampling)
        plan.notes.push_back(result.job.data.sampling->note);
    const std::vector<int>& axes = result.resolved.spec.axes;
    if (axes.size() == 1 && scene.isForward && !scene.view.isPlain &&
        (scale != Scale::Raw || result.resolved.segmentAxis >= 0)) {
        plan.notes.push_back("RBW " +
                             formatQuantity(resolutionBandwidth(result, axes[0]), scene.output.axes[axes[0]].unit, 3));
    }
}

} // namespace

LevelOptions levelOptionsOf(const Scene& scene, bool averaged) {
    return {scene.scale, averaged, scene.isOneSided, averaged ? scene.view.average : Average::Mean};
}

Layer levelLayer(const Scene& scene, bool averaged, Stage stage) {
    const Result& result = scene.result;
    const bool isLinear = scene.view.linear || !scene.isForward;
    const bool arePowers = isPowerScale(scene.scale);
    Layer layer{sourceOf(scene, stage), isLinear ? Quantity::Magnitude : Quantity::Decibels,
                !isLinear && arePowers ? 0.5 : 1};
    averaged = averaged && result.resolved.segmentAxis >= 0;
    if (!averaged && !result.fold && stage == Stage::Output && result.resolved.spec.kind != Kind::C2R)
        layer.bins = layer.source;
    if (!averaged && scene.scale == Scale::Raw && !hasEmptySegments(result))
        return layer;

    const Product levels{product::Levels{scene.meaning, levelOptionsOf(scene, averaged)}, {stageOf(result, stage)}};
    layer.source = levelSource(scene, levels, layer.source.section);
    if (averaged)
        layer.source.section.axes[result.resolved.segmentAxis] = {};
    return layer;
}

PlotPlan magnitudePlan(const Scene& scene, int xAxis, int yAxis) {
    PlotPlan plan = framedPlan(scene, scene.output, xAxis, yAxis);
    describeLevels(scene, plan);
    if (xAxis == scene.xAxis && yAxis == scene.yAxis && scene.scale != Scale::Raw)
        plan.title = scene.scale == Scale::Psd   ? "Power spectral density"
                     : scene.scale == Scale::Asd ? "Amplitude spectral density"
                                                 : levelName(scene.scale) + " spectrum";
    if (const int segmentAxis = scene.result.resolved.segmentAxis; std::erase(plan.fixedAxes, segmentAxis) > 0)
        plan.notes.push_back(averageNote(scene));

    Layer layer = levelLayer(scene, true);
    layer.source.section.xAxis = xAxis;
    layer.source.section.yAxis = yAxis;
    if (layer.bins) {
        layer.bins->section = layer.source.section;
        plan.strongest = strongestOf(plan, *layer.bins);
    }
    // One scale for every slice, so that a slice of round-off looks as empty as it is.
    if (scene.depthAxis >= 0 && scene.sumAxis < 0)
        plan.topLevel = strongestOf(plan, layer.source);
    addChannels(scene, plan, layer);
    sumLayers(scene, plan);
    return plan;
}

PlotPlan spectrogramPlan(const Scene& scene) {
    const int segmentAxis = scene.result.resolved.segmentAxis;
    PlotPlan plan = framedPlan(scene, scene.output, segmentAxis, segmentAxis + 1);
    describeLevels(scene, plan);
    plan.y = scene.plotAxis(scene.output, segmentAxis + 1, true);
    scene.applyBand(plan.y, 0);
    Layer& layer = plan.layers.emplace_back(levelLayer(scene, false));
    layer.source.section.xAxis = segmentAxis;
    layer.source.section.yAxis = segmentAxis + 1;
    plan.showsGaps = hasEmptySegments(scene.result);
    if (plan.showsGaps)
        plan.notes.emplace_back("blank where not measured");
    layer.bins.reset();
    return plan;
}

PlotPlan curvePlan(const Scene& scene, PlotKind kind) {
    const bool isRadial = kind == PlotKind::Radial;
    const std::vector<double> steps = frequencyStepsOf(scene);
    const double degrees = scene.view.profileAngle;
    const bool arePowers = isPowerScale(scene.scale);
    const Section& section = scene.output.section;
    const LineSampling samples = isRadial ? radialSampling(section, steps) : profileSampling(section, steps, degrees);

    PlotPlan plan{.isSpectrum = true, .roundOff = roundOffShare(scene.result)};
    const Axis calibration{isRadial ? "radial frequency" : "frequency along the line", samples.step, samples.first,
                           scene.output.axes[scene.xAxis].unit};
    plan.x = sampleAxis(calibration, samples.count, false);
    plan.x.bins = BinAxis{{.step = samples.step, .unit = calibration.unit},
                          samples.count,
                          isRadial ? 0 : (samples.count + 1) / 2,
                          isRadial};
    plan.x.zoomKey = fmt::format("{} {}", nameOf(kind), samples.count);
    if (isRadial)
        scene.applyFrequencyMode(plan.x);
    else
        plan.notes.push_back(fmt::format("at {:g}°", degrees));
    scene.applyBand(plan.x, 0);
    describeLevels(scene, plan);
    for (int axis : framedPlan(scene, scene.output, scene.xAxis, scene.yAxis).fixedAxes) {
        if (!isRadial || !section.axes[axis].transformed)
            plan.fixedAxes.push_back(axis);
    }

    Layer& layer = plan.layers.emplace_back(levelLayer(scene, true));
    layer.bins.reset();
    const Section& shown = layer.source.section;
    const ProductKind curve = isRadial ? ProductKind(product::RadialAverage{shown, steps, arePowers})
                                       : product::LineProfile{shown, steps, degrees};
    layer.source = flatSource({curve, {layer.source.product}}, 1, samples.count, false);
    if (!isRadial) {
        // Its samples thin out towards a diagonal, where they would otherwise turn into stems.
        layer.look = LayerLook::Line;
        addTransformOfProjection(scene, plan);
    }
    return plan;
}

void addProfileLine(const Scene& scene, PlotPlan& plan) {
    if (!std::ranges::count(scene.view.plots, PlotKind::Profile) || !scene.objectionTo(PlotKind::Profile).empty() ||
        scene.view.rawOrder)
        return;
    const double radians = scene.view.profileAngle * std::numbers::pi / 180;
    const double reach = profileSampling(scene.output.section, frequencyStepsOf(scene), scene.view.profileAngle).first;
    const auto placeAt = [&](double frequency) {
        return QPointF(plan.x.placeOfValue(frequency * std::cos(radians)),
                       plan.y.placeOfValue(frequency * std::sin(radians)));
    };
    plan.profileLine = QLineF(placeAt(reach), placeAt(-reach));
}

} // namespace fftx
