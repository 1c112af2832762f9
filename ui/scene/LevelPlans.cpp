#include "scene/LevelPlans.h"

#include "analysis/LineSampling.h"
#include "analysis/Units.h"
#include "core/Sampling.h"
#include "fold/Fold.h"
#include "products/ChannelUnits.h"
#include "scene/PlanParts.h"
#include "scene/Readout.h"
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

/// Where a peak, or else its twin, lies on the plot; unset if both lie in other slices.
std::optional<QPointF> placeOfPeak(const Scene& scene, const MeasuredPeak& peak) {
    const std::vector<int> axes = frequencyAxes(scene.result);
    for (const double sign : {1.0, -1.0}) {
        if (sign < 0 && scene.output.section.halvedAxis < 0)
            break;
        std::vector<double> positions(peak.bin.begin(), peak.bin.end());
        for (std::size_t i = 0; i < axes.size(); ++i)
            positions[axes[i]] = scene.plotAxis(scene.output, axes[i], true).bins->positionOf(sign * peak.place[i]);
        const bool isInPlane = std::ranges::all_of(axes, [&](int axis) {
            return axis == scene.xAxis || axis == scene.yAxis ||
                   std::llround(positions[axis]) == scene.output.section.axes[axis].position;
        });
        if (isInPlane)
            return QPointF(positions[scene.xAxis], scene.isImage() ? positions[scene.yAxis] : 0);
    }
    return {};
}

PeakMark markOfPeak(const Scene& scene, const PlotAxis& x, const ScaledUnit& common, const MeasuredPeak& peak) {
    const std::vector<int> axes = frequencyAxes(scene.result);
    const Axis& last = scene.output.axes[axes.back()];
    const PeakText text = describePeak(scene.result, peak);
    PeakMark mark{placeOfPeak(scene, peak), text.frequency, text.period};
    const double value = peak.value / std::pow(common.factor, isPowerScale(scene.scale) ? 2 : 1);
    const double level = scene.view.linear ? value : levelInDecibels(value, scene.scale);
    const std::string unit = (scene.view.linear ? levelUnit : decibelUnit)(scene.result, scene.scale, common.unit);
    mark.level = scene.view.linear ? formatQuantity(level, unit, 4) : withDecimals(level, 1) + ' ' + unit;
    if (const int channels = channelAxisOf(scene.result); channels >= 0 && !std::ranges::count(axes, channels))
        mark.channel = positionLabel(scene.output.axes[channels], peak.bin[channels]);

    // People quote tones by frequency, and lattices and cycles of years by period.
    const bool isTone = last.unit.ends_with("Hz") && x.mode != FrequencyAxis::Period;
    mark.caption = {isTone || mark.period.empty() ? mark.frequency : mark.period};
    if (scene.isImage())
        return mark;
    if (!isTone)
        mark.caption.push_back(mark.frequency);
    mark.caption.push_back(scene.view.linear || unit == "dBFS" ? mark.level : withDecimals(level, 1) + " dB");
    if (peak.isTransient)
        mark.caption.emplace_back("no window");
    if (mark.place)
        mark.place = QPointF(x.placeOf(mark.place->x()), level);
    return mark;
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
    if (result.job.data.sampling)
        plan.notes.push_back(result.job.data.sampling->note);
    const std::vector<int>& axes = result.resolved.spec.axes;
    if (axes.size() == 1 && scene.isForward && (scale != Scale::Raw || result.resolved.segmentAxis >= 0)) {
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
    layer.source = convertedSource(scene, levels, layer.source.section, arePowers);
    if (averaged)
        layer.source.section.axes[result.resolved.segmentAxis] = {};
    return layer;
}

PlotPlan magnitudePlan(const Scene& scene, int xAxis, int yAxis) {
    PlotPlan plan = framedPlan(scene, scene.output, xAxis, yAxis);
    describeLevels(scene, plan);
    if (xAxis == scene.xAxis && yAxis == scene.yAxis && scene.scale != Scale::Raw)
        plan.title = scene.scale == Scale::Psd ? "Power spectral density" : levelName(scene.scale) + " spectrum";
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
    if (isRadial) {
        scene.applyFrequencyMode(plan.x);
        scene.applyBand(plan.x, 0);
    } else {
        plan.notes.push_back(fmt::format("at {:g}°", degrees));
    }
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
    return plan;
}

void addPeaks(const Scene& scene, PlotPlan& plan) {
    const int count = scene.view.peaks;
    const Side& output = scene.output;
    const bool isSketch = scene.result.fold && !scene.result.fold->isComplete;
    if (count == 0 || isSketch || !scene.isForward || scene.sumAxis >= 0)
        return;
    Shape batch(output.section.axes.size(), -1);
    for (int axis : plan.fixedAxes)
        batch[axis] = output.section.axes[axis].transformed ? -1 : output.section.axes[axis].position;
    plan.peaks = {product::Peaks{scene.meaning, levelOptionsOf(scene, true), count, batch},
                  {stageOf(scene.result, Stage::Output)}};
    if (usesOwnPeakWindow(scene.result))
        plan.notes.emplace_back("peaks through Blackman-Harris");
    plan.markOf = [scene, x = plan.x](const MeasuredPeak& peak) {
        const std::vector<ScaledUnit>& units = scene.units;
        return markOfPeak(scene, x, units[units.size() == 1 ? 0 : peak.bin[channelAxisOf(scene.result)]], peak);
    };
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
