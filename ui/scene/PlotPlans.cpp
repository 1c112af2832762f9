#include "scene/PlotPlans.h"

#include "core/Backends.h"
#include "jobs/EditedBins.h"
#include "products/ShownAxes.h"
#include "scene/Comparison.h"
#include "scene/CostPlan.h"
#include "scene/GaugePlans.h"
#include "scene/InputPlan.h"
#include "scene/LevelPlans.h"
#include "scene/PeakPlans.h"
#include "scene/PhasePlans.h"
#include "scene/PlanParts.h"
#include "scene/ProjectionPlan.h"
#include "scene/RecordingPlans.h"
#include "scene/RelationPlans.h"
#include "scene/WavefrontPlan.h"
#include "scene/WorkingPlans.h"

#include <fmt/format.h>

namespace fftx {
namespace {

PlotPlan errorPlan(const Scene& scene) {
    PlotPlan plan = framedPlan(scene, scene.output, scene.xAxis, scene.yAxis);
    const bool isLinear = scene.view.linear || !plan.isSpectrum;

    const std::string library = scene.result.differing ? displayName(*scene.result.differing) + " " : "";
    plan.notes.push_back(fmt::format("{}against FFTW{}", library, referenceWords(scene.result)));
    plan.value = {.name = isLinear && isPowerScale(scene.scale) ? "Power of the error" : "Absolute error"};
    plan.rangeRule = isLinear ? RangeRule::FromZero : RangeRule::Decibels;
    plan.roundOff = 0;
    plan.colourMap = "magma";
    addChannels(scene, plan, levelLayer(scene, false, Stage::Difference));
    if (plan.layers.size() == 1)
        plan.layers.front().colour = 3;
    if (scene.result.difference.isNull() && !scene.result.differing)
        plan.message = "Waiting for the comparison with FFTW";
    return plan;
}

PlotPlan waveformPlan(const Scene& scene) {
    PlotPlan plan = scene.result.fold ? recordingWaveformPlan(scene) : inputPlan(scene);
    const auto isShown = [&](PlotKind kind) {
        return scene.view.plots.empty() || std::ranges::count(scene.view.plots, kind) > 0;
    };
    plan.sharesTime = scene.objectionTo(PlotKind::Spectrogram).empty() &&
                      (scene.view.terms == 0 || scene.result.fold) && isShown(PlotKind::Input) &&
                      isShown(PlotKind::Spectrogram);
    if (plan.sharesTime)
        plan.x.cover({0, static_cast<double>(plan.x.length - 1)}, true);
    applyInputLimits(scene.view, plan);
    return plan;
}

PlotPlan timedSpectrogramPlan(const Scene& scene) {
    PlotPlan plan = scene.result.fold ? recordingSpectrogramPlan(scene) : spectrogramPlan(scene);
    if (scene.view.terms == 0 || scene.result.fold)
        followWaveform(plan, waveformPlan(scene));
    return plan;
}

/// Among several traces, a figure must say whose it is.
void nameMeasuredTrace(PlotPlan& plan) {
    if (std::ranges::none_of(plan.layers, &Layer::isPinned) ||
        std::ranges::count_if(plan.layers, &Layer::isMeasured) != 1)
        return;
    const std::string name = std::ranges::find_if(plan.layers, &Layer::isMeasured)->label;
    for (Gauge& gauge : plan.gauges) {
        gauge.show = [name, show = gauge.show](const Array& values, const std::vector<MeasuredPeak>& peaks) {
            Findings findings = show(values, peaks);
            for (GaugeReading& reading : findings.readings)
                reading.group += " of " + name;
            return findings;
        };
    }
}

void addHeldMaximum(Scene scene, PlotPlan& plan) {
    scene.view.average = Average::Max;
    std::vector<Layer> held = planAlone(scene, PlotKind::Magnitude).layers;
    // Beside several traces, one grey entry in the legend stands for all.
    for (Layer& layer : held) {
        layer.label = &layer == &held.front() ? "max" : "";
        layer.colour = plan.layers.size() == 1 ? 1 : -1;
    }
    if (plan.layers.size() == 1)
        plan.layers.front().label = "mean";
    plan.layers.insert(plan.layers.end(), held.begin(), held.end());
}

} // namespace

PlotPlan planAlone(const Scene& scene, PlotKind kind) {
    if (scene.relatesChannels(kind))
        return relationPlan(scene, kind);
    PlotPlan plan = [&] {
        switch (kind) {
        case PlotKind::Input: return waveformPlan(scene);
        case PlotKind::Phase: return phasePlan(scene);
        case PlotKind::Real:
        case PlotKind::Imaginary: return partPlan(scene, kind);
        case PlotKind::Error: return errorPlan(scene);
        case PlotKind::Spectrogram: return timedSpectrogramPlan(scene);
        case PlotKind::Radial:
        case PlotKind::Profile: return curvePlan(scene, kind);
        case PlotKind::Projection: return projectionPlan(scene);
        case PlotKind::Side: return magnitudePlan(scene, scene.depthAxis, scene.yAxis);
        case PlotKind::Top: return magnitudePlan(scene, scene.xAxis, scene.depthAxis);
        case PlotKind::Winding:
        case PlotKind::Centroid:
        case PlotKind::Phasors:
        case PlotKind::Matrix:
        case PlotKind::Butterfly: return workingPlan(scene, kind);
        default: return magnitudePlan(scene, scene.xAxis, scene.yAxis);
        }
    }();
    plan.kind = kind;
    if (plan.title.empty())
        plan.title = plotTitle(kind).toStdString();
    // In the title, as a small plot sheds its notes.
    if (const std::string done = preparationNote(scene.result.job.prepare); drawsPreparedInput(kind) && !done.empty())
        plan.title += " (" + done + ")";
    if (!isDiagram(kind))
        nameUnits(scene, plan);
    showAsWavefront(scene, plan);
    if (scene.isForward && !isDiagram(kind) && plan.layers.front().bins)
        plan.binScale = BinScale{scene.scale, levelRule(scene.result, levelOptionsOf(scene, false)),
                                 levelRule(scene.result, {Scale::Amplitude}).gain};
    plan.phaseTurn = phaseTurnOf(scene);
    if (kind == PlotKind::Magnitude)
        addProfileLine(scene, plan);
    else if (kind == PlotKind::Input)
        addRays(scene, plan);
    // A saved figure has no sliders, so each plot says where it cuts the array.
    for (int axis : plan.fixedAxes) {
        const Side& side = kind == PlotKind::Input ? scene.input : scene.output;
        plan.notes.push_back(scene.describePosition(side, axis));
    }
    return plan;
}

PlanPointer planPlot(PlotKind kind, const Scene& scene, const std::vector<PinnedTrace>& pinned) {
    PlotPlan plan = kind == PlotKind::Cost ? costPlan(scene, pinned) : planAlone(scene, kind);
    const bool isMeasured = kind == PlotKind::Magnitude && !plan.layers.empty();
    if (isMeasured) {
        for (Layer& layer : plan.layers)
            layer.isMeasured = true;
        addGauges(scene, plan);
    }
    if (!plan.layers.empty())
        compareWithPinned(plan, scene, pinned);
    if (plan.isDifference) {
        plan.gauges.clear();
        plan.measuredBand.reset();
    } else if (isMeasured) {
        nameMeasuredTrace(plan);
        addPeaks(scene, plan);
        if (isLive(scene.result) && scene.view.average == Average::Mean && !scene.relatesChannels(kind))
            addHeldMaximum(scene, plan);
    }
    if (hasEditedBins(scene.result.job.data.values))
        plan.notes.emplace_back("bins edited");
    plan.value.zoomKey = fmt::format("value {} {} {}", nameOf(kind), plan.value.name, plan.value.unit);
    return std::make_shared<const PlotPlan>(std::move(plan));
}

std::vector<AxisSlider> slidersOfPlans(const Scene& scene, const std::vector<PlanPointer>& plans) {
    std::map<int, AxisSlider> byAxis;
    for (const PlanPointer& plan : plans) {
        const Side& side = plan->kind == PlotKind::Input ? scene.input : scene.output;
        for (int axis : plan->fixedAxes) {
            // One slider cuts both sides; it reads out the output's position if that is on show.
            if (plan->kind == PlotKind::Input && byAxis.contains(axis))
                continue;
            const ShownAxis& shown = side.section.axes[axis];
            byAxis[axis] = {axis, plainLine(side.axes[axis].name), shown.length, shown.position,
                            plainLine(scene.positionText(side, axis))};
        }
    }
    std::vector<AxisSlider> list;
    list.reserve(byAxis.size());
    for (const auto& entry : byAxis)
        list.push_back(entry.second);
    return list;
}

} // namespace fftx
