#include "scene/Planner.h"

#include "analysis/Profiles.h"
#include "analysis/Units.h"
#include "core/Sampling.h"
#include "products/ChannelUnits.h"
#include "scene/Readout.h"
#include "signal/Windows.h"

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

/// Names all that levels depend on, besides the output.
std::string levelRecipe(const Scene& scene) {
    const ResolvedJob& job = scene.result.resolved;
    return fmt::format("{} {} {} {} {} {} {} {}", nameOf(scene.scale), formatWindow(scene.result.job.prepare.window),
                       nameOf(job.spec.norm), job.spec.axes, job.spec.shape, job.source.shape(), job.segmentAxis,
                       frequencyStepsOf(scene));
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

} // namespace

LazyPointer<BinScale> Planner::binScale() const {
    const LevelOptions options{m_scene.scale, false, m_scene.isOneSided};
    const std::string key = fmt::format("{} > bin scale {}", sourceOf(Stage::Output).key, levelRecipe(m_scene));
    return m_pool.share<BinScale>(key, [result = m_scene.result, options] {
        return BinScale{options.scale, levelRule(result, options), levelRule(result, {Scale::Amplitude}).gain};
    });
}

PlotSource Planner::scaledOutput() const {
    PlotSource source = sourceOf(Stage::Output);
    if (m_scene.scale == Scale::Raw)
        return source;
    source.stage.reset();
    source.key += " > scaled " + levelRecipe(m_scene);
    if (source.array) {
        source.array = m_pool.share<Array>(source.key, [output = source.array, scale = binScale()] {
            const LevelRule& rule = scale->get().levels;
            return scaledAlong(output->get(), std::max(rule.foldedAxis, 0),
                               [&](Index bin) { return rule.gainAt(bin); });
        });
    }
    return source;
}

Layer Planner::levelLayer(bool averaged, Stage stage) const {
    const Result& result = m_scene.result;
    const bool isLinear = m_scene.view.linear || !m_scene.isForward;
    const PlotSource output = sourceOf(stage);
    Layer layer{output, isLinear ? Quantity::Magnitude : Quantity::Decibels,
                !isLinear && isPowerScale(m_scene.scale) ? 0.5 : 1};
    averaged = averaged && result.resolved.segmentAxis >= 0;
    if (!averaged && stage == Stage::Output && result.resolved.spec.kind != Kind::C2R)
        layer.bins = output;
    if (!averaged && m_scene.scale == Scale::Raw && !hasEmptySegments(result))
        return layer;

    const LevelOptions options{m_scene.scale, averaged, m_scene.isOneSided};
    PlotSource& levels = layer.source;
    levels.stage.reset();
    levels.key += fmt::format(" > levels {} {} {}", levelRecipe(m_scene), averaged, options.oneSided);
    if (levels.array) {
        levels.array = m_pool.share<Array>(levels.key, [result, options, bins = output.array] {
            return computeLevels(withoutEmptySegments(result, bins->get(), options.averaged),
                                 levelRule(result, options));
        });
    }
    if (averaged)
        levels.section.axes[result.resolved.segmentAxis] = {};
    return layer;
}

void Planner::describeLevels(PlotPlan& plan) const {
    const Result& result = m_scene.result;
    const Scale scale = m_scene.scale;
    const bool isLinear = m_scene.view.linear || !m_scene.isForward;
    plan.value = {.name = levelName(scale)};
    plan.rangeRule = isLinear ? RangeRule::FromZero : RangeRule::Decibels;
    plan.hasLevelRange = true;
    plan.rangeLow = m_scene.view.rangeLow;
    plan.rangeHigh = m_scene.view.rangeHigh;
    plan.colourMap = m_scene.view.colourMap;
    if (scale != Scale::Raw)
        plan.notes.emplace_back(m_scene.isOneSided ? "one-sided" : "two-sided");
    if (result.job.data.sampling)
        plan.notes.push_back(result.job.data.sampling->note);
    const std::vector<int>& axes = result.resolved.spec.axes;
    if (axes.size() == 1 && m_scene.isForward && (scale != Scale::Raw || result.resolved.segmentAxis >= 0)) {
        plan.notes.push_back(
            "RBW " + formatQuantity(resolutionBandwidth(result, axes[0]), m_scene.output.axes[axes[0]].unit, 3));
    }
}

PlotPlan Planner::magnitudePlan(int xAxis, int yAxis) const {
    PlotPlan plan = framed(m_scene.output, xAxis, yAxis);
    describeLevels(plan);
    if (xAxis == m_scene.xAxis && yAxis == m_scene.yAxis && m_scene.scale != Scale::Raw)
        plan.title = m_scene.scale == Scale::Psd ? "Power spectral density" : levelName(m_scene.scale) + " spectrum";
    if (const int segmentAxis = m_scene.result.resolved.segmentAxis; std::erase(plan.fixedAxes, segmentAxis) > 0)
        plan.notes.push_back(fmt::format("mean of {} segments", averagedSegments(m_scene.result)));

    Layer layer = levelLayer(true);
    layer.source.section.xAxis = xAxis;
    layer.source.section.yAxis = yAxis;
    if (layer.bins) {
        layer.bins->section = layer.source.section;
        plan.strongest = strongestOf(plan, *layer.bins);
    }
    // One scale for every slice, so that a slice of round-off looks as empty as it is.
    if (m_scene.depthAxis >= 0 && m_scene.sumAxis < 0)
        plan.topLevel = strongestOf(plan, layer.source);
    addChannels(plan, layer);
    sumLayers(plan);
    return plan;
}

PlotPlan Planner::spectrogramPlan() const {
    const int segmentAxis = m_scene.result.resolved.segmentAxis;
    PlotPlan plan = framed(m_scene.output, segmentAxis, segmentAxis + 1);
    describeLevels(plan);
    plan.y = m_scene.plotAxis(m_scene.output, segmentAxis + 1, true);
    m_scene.applyBand(plan.y, 0);
    Layer& layer = plan.layers.emplace_back(levelLayer(false));
    layer.source.section.xAxis = segmentAxis;
    layer.source.section.yAxis = segmentAxis + 1;
    plan.showsGaps = hasEmptySegments(m_scene.result);
    if (plan.showsGaps)
        plan.notes.emplace_back("blank where not measured");
    layer.bins.reset();
    return plan;
}

PlotPlan Planner::curvePlan(PlotKind kind) const {
    const bool isRadial = kind == PlotKind::Radial;
    const std::vector<double> steps = frequencyStepsOf(m_scene);
    const double degrees = m_scene.view.profileAngle;
    const bool arePowers = isPowerScale(m_scene.scale);
    const Section& section = m_scene.output.section;
    const LineSampling samples = isRadial ? radialSampling(section, steps) : profileSampling(section, steps, degrees);

    PlotPlan plan{.isSpectrum = true, .roundOff = roundOffShare(m_scene.result)};
    const Axis calibration{isRadial ? "radial frequency" : "frequency along the line", samples.step, samples.first,
                           m_scene.output.axes[m_scene.xAxis].unit};
    plan.x = sampleAxis(calibration, samples.count, false);
    plan.x.bins = BinAxis{{.step = samples.step, .unit = calibration.unit},
                          samples.count,
                          isRadial ? 0 : (samples.count + 1) / 2,
                          isRadial};
    plan.x.zoomKey = fmt::format("{} {}", nameOf(kind), samples.count);
    if (isRadial) {
        m_scene.applyFrequencyMode(plan.x);
        m_scene.applyBand(plan.x, 0);
    } else {
        plan.notes.push_back(fmt::format("at {:g}°", degrees));
    }
    describeLevels(plan);
    for (int axis : framed(m_scene.output, m_scene.xAxis, m_scene.yAxis).fixedAxes) {
        if (!isRadial || !section.axes[axis].transformed)
            plan.fixedAxes.push_back(axis);
    }

    Layer& layer = plan.layers.emplace_back(levelLayer(true));
    layer.bins.reset();
    layer.source = derived(layer.source, fmt::format("{} {} {}", nameOf(kind), steps, isRadial ? 0 : degrees),
                           {1, samples.count}, false, [=](const Array& array, const Section& shown) {
                               return isRadial ? radialAverage(array, shown, steps, arePowers)
                                               : lineProfile(array, shown, steps, degrees);
                           });
    return plan;
}

void Planner::addPeaks(PlotPlan& plan) const {
    const int count = m_scene.view.peaks;
    const PlotSource output = sourceOf(Stage::Output);
    if (count == 0 || !m_scene.isForward || m_scene.sumAxis >= 0 || !output.array)
        return;
    Shape batch(output.section.axes.size(), -1);
    for (int axis : plan.fixedAxes)
        batch[axis] = output.section.axes[axis].transformed ? -1 : output.section.axes[axis].position;
    const LevelOptions options{m_scene.scale, true, m_scene.isOneSided};
    const std::string key = fmt::format("{} > peaks {} {} {} {}", output.key, levelRecipe(m_scene), count, batch,
                                        m_scene.output.axes[frequencyAxes(m_scene.result).back()].origin);
    plan.peaks = m_pool.share<std::vector<MeasuredPeak>>(
        key, [result = m_scene.result, options, count, batch] { return rankedPeaks(result, options, count, batch); });
    if (usesOwnPeakWindow(m_scene.result))
        plan.notes.emplace_back("peaks through Blackman-Harris");
    plan.markOf = [scene = m_scene, x = plan.x, units = m_units](const MeasuredPeak& peak) {
        return markOfPeak(scene, x, units[units.size() == 1 ? 0 : peak.bin[channelAxisOf(scene.result)]], peak);
    };
}

void Planner::addProfileLine(PlotPlan& plan) const {
    if (!std::ranges::count(m_scene.view.plots, PlotKind::Profile) || !m_scene.objectionTo(PlotKind::Profile).empty() ||
        m_scene.view.rawOrder)
        return;
    const double radians = m_scene.view.profileAngle * std::numbers::pi / 180;
    const double reach =
        profileSampling(m_scene.output.section, frequencyStepsOf(m_scene), m_scene.view.profileAngle).first;
    const auto placeAt = [&](double frequency) {
        return QPointF(plan.x.placeOfValue(frequency * std::cos(radians)),
                       plan.y.placeOfValue(frequency * std::sin(radians)));
    };
    plan.profileLine = QLineF(placeAt(reach), placeAt(-reach));
}

} // namespace fftx
