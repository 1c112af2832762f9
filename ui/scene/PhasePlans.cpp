#include "scene/PhasePlans.h"

#include "jobs/PhaseOrigins.h"
#include "scene/LevelPlans.h"
#include "scene/PlanParts.h"
#include "scene/ValueRange.h"

#include <numbers>

namespace fftx {
namespace {

std::optional<product::Recentred> centringOf(const Scene& scene) {
    const Shape origin = phaseOriginOf(scene.result, scene.view.phaseOrigin);
    if (origin.empty())
        return std::nullopt;
    return product::Recentred{origin, scene.result.resolved.spec.shape, roundOffShare(scene.result)};
}

/// The output about the origin that the view asks for, which the plan then notes.
PlotSource centredOutput(const Scene& scene, PlotPlan& plan) {
    PlotSource output = sourceOf(scene, Stage::Output);
    if (const std::optional<product::Recentred> centring = centringOf(scene)) {
        output.product = {*centring, {output.product}};
        plan.notes.emplace_back("about the centre");
    }
    return output;
}

} // namespace

PhaseTurn phaseTurnOf(const Scene& scene) {
    const std::optional<product::Recentred> centring = centringOf(scene);
    if (!centring)
        return {};
    return [centring = *centring](const Section& section, Index x, Index y) {
        std::complex<double> turn = 1;
        for (int axis = 0; axis < std::ssize(section.axes); ++axis) {
            const ShownAxis& shown = section.axes[axis];
            const Index position = axis == section.xAxis ? x : axis == section.yAxis ? y : shown.position;
            turn *= centring.turnAt(axis, (position + shown.rotation) % shown.length);
        }
        return turn;
    };
}

PlotPlan partPlan(const Scene& scene, PlotKind kind) {
    PlotPlan plan = framedPlan(scene, scene.output, scene.xAxis, scene.yAxis);
    const bool isReal = scene.result.resolved.spec.kind == Kind::C2R;
    plan.title = isReal ? "Output" : "";
    plan.value.name = isReal ? "Value" : plotTitle(kind).toStdString();
    plan.rangeRule = plan.isSpectrum ? RangeRule::Signed : RangeRule::Signal;
    const Quantity real = plan.isSpectrum ? Quantity::Real : Quantity::MeanReal;
    const PlotSource output = sourceOf(scene, Stage::Output);
    PlotSource shown = centredOutput(scene, plan);
    if (const Scale scale = scene.scale; scale != Scale::Raw) {
        plan.notes.push_back((isPowerScale(scale) ? "scaled as the root of the " : "scaled as the ") +
                             levelNoun(scale));
        shown.product = {product::LevelledBins{scene.meaning, levelOptionsOf(scene, false)}, {shown.product}};
    }
    addChannels(
        scene, plan,
        {shown, kind == PlotKind::Real ? real : Quantity::Imaginary, 1, isReal ? std::nullopt : std::optional(output)});
    plan.strongest = strongestOf(plan, output);
    return plan;
}

PlotPlan phasePlan(const Scene& scene) {
    constexpr double degrees = 180 / std::numbers::pi;
    PlotPlan plan = framedPlan(scene, scene.output, scene.xAxis, scene.yAxis);
    plan.value = {.name = "Phase", .unit = "°"};
    plan.rangeRule = RangeRule::Turn;
    plan.colourMap = "cyclic";
    const PlotSource output = sourceOf(scene, Stage::Output);
    const PlotSource shown = centredOutput(scene, plan);
    addChannels(scene, plan, {shown, Quantity::Phase, degrees, output});
    plan.strongest = strongestOf(plan, output);
    if (!scene.view.unwrapPhase || plan.isImage)
        return plan;

    plan.title = "Unwrapped phase";
    plan.rangeRule = RangeRule::Signal;
    fixValueRange(plan, scene.view.phaseRange);
    const Index anchor = plan.x.bins ? std::llround(plan.x.bins->positionOf(0)) : 0;
    for (Layer& layer : plan.layers) {
        layer.quantity = Quantity::Real;
        const Product unwrapped{product::UnwrappedPhase{layer.source.section, plan.roundOff, anchor},
                                {shown.product, strongestOf(plan, output)}};
        layer.source = flatSource(unwrapped, 1, output.section.axes[scene.xAxis].length, false);
    }
    return plan;
}

} // namespace fftx
