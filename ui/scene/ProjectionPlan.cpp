#include "scene/ProjectionPlan.h"

#include "analysis/LineSampling.h"
#include "core/Spec.h"
#include "scene/LevelFormat.h"
#include "scene/LevelPlans.h"
#include "scene/PlanParts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx {
namespace {

bool showsProjection(const Scene& scene) {
    return std::ranges::count(scene.view.plots, PlotKind::Projection) > 0 &&
           scene.objectionTo(PlotKind::Projection).empty();
}

/// Steps have no sign, as the spectrum takes reversed samples for a signal like any other.
product::Projection projectionOf(const Scene& scene) {
    product::Projection projection{scene.input.section, {}, scene.view.profileAngle};
    for (const Axis& axis : scene.input.axes)
        projection.steps.push_back(std::abs(axis.step));
    return projection;
}

} // namespace

PlotPlan projectionPlan(const Scene& scene) {
    const product::Projection projection = projectionOf(scene);
    const LineSampling samples = projectionSampling(projection.section, projection.steps, projection.degrees);
    PlotPlan plan{.notes = {fmt::format("onto the line at {:g}°", projection.degrees)}};
    plan.x = sampleAxis({"distance from the middle", samples.step, samples.first, scene.input.axes[scene.xAxis].unit},
                        samples.count, false);
    plan.x.zoomKey = fmt::format("projection {} {}", samples.count, samples.step);
    plan.x.tickUnit = 0;
    // The axis stays still while the angle turns.
    const auto cover = [&](double width, double height) {
        const double reach = std::hypot(width, height) / 2;
        plan.x.cover({plan.x.placeOfValue(-reach), plan.x.placeOfValue(reach)}, false);
    };
    const auto sideOf = [&](int axis) {
        return static_cast<double>(projection.section.axes[axis].length) * projection.steps[axis];
    };
    cover(sideOf(scene.xAxis), sideOf(scene.yAxis));
    if (const std::vector<double>& span = scene.view.inputSpan; span.size() == 4) {
        const double reach = std::max(span[1] - span[0], span[3] - span[2]) / 2;
        plan.x.home = plan.x.limited({plan.x.placeOfValue(-reach), plan.x.placeOfValue(reach)});
    }
    plan.value = {.name = "Sum along the ray"};
    plan.fixedAxes = framedPlan(scene, scene.input, scene.xAxis, scene.yAxis).fixedAxes;

    const PlotSource sums = flatSource({projection, {sourceOf(scene, Stage::Input).product}}, 1, samples.count, false);
    const bool hasParts = isComplex(scene.result.resolved.source.dtype());
    for (int part = 0; part <= (hasParts ? 1 : 0); ++part)
        plan.layers.push_back({.source = sums,
                               .quantity = part == 0 ? Quantity::Real : Quantity::Imaginary,
                               .label = !hasParts   ? ""
                                        : part == 0 ? "real"
                                                    : "imaginary",
                               .colour = hasParts ? part : 1,
                               .look = LayerLook::Line});
    return plan;
}

void addRays(const Scene& scene, PlotPlan& input) {
    if (!showsProjection(scene))
        return;
    const double radians = scene.view.profileAngle * std::numbers::pi / 180;
    input.profileLine = QLineF(0, 0, -std::sin(radians) / std::abs(scene.input.axes[scene.xAxis].step),
                               std::cos(radians) / std::abs(scene.input.axes[scene.yAxis].step));
}

void addTransformOfProjection(const Scene& scene, PlotPlan& profile) {
    Layer& slice = profile.layers.front();
    const bool arePowers = isPowerScale(scene.scale);
    // Its magnitudes are the roots of powers, which only decibels draw alike.
    if (!showsProjection(scene) || (arePowers && slice.quantity != Quantity::Decibels))
        return;
    const product::Projection projection = projectionOf(scene);
    const Product image = stageOf(scene.result, Stage::Input);
    const Product transform{projection, {image, {projection, {image}}}};
    const auto toBins = static_cast<double>(normScale(scene.result.resolved.spec));
    const double toUnit = levelFormatOf(scene, positionOfLayer(levelLayer(scene, true))).factor;
    const double gain =
        toBins * levelRule(scene.result, levelOptionsOf(scene, true)).gain * (arePowers ? std::sqrt(toUnit) : toUnit);

    slice.label = "slice";
    profile.layers.push_back(
        {.source = flatSource({product::Scaled{0, {gain}}, {transform}}, 1, profile.x.length, false),
         .quantity = slice.quantity,
         .label = "projection's transform",
         .colour = 1,
         .look = LayerLook::Dots});
}

} // namespace fftx
