#include "scene/WorkingPlans.h"

#include "scene/WorkingParts.h"

#include <fmt/format.h>

#include <bit>

namespace fftx {

std::string objectionToWorkings(const Scene& scene, PlotKind kind) {
    if (scene.result.resolved.spec.axes.size() != 1 || scene.isImage())
        return "It needs a transform along one axis, shown as a trace.";
    if (scene.result.job.transform.hasCustomCode())
        return "It shows the plain transform, which custom code changes.";
    if (!scene.isForward && (kind == PlotKind::Winding || kind == PlotKind::Centroid))
        return "It needs a forward transform.";
    return "";
}

std::string objectionToLength(const Scene& scene, PlotKind kind) {
    const Index length = scene.result.resolved.spec.shape[scene.xAxis];
    const Index most = kind == PlotKind::Matrix ? mostMatrixPoints : mostWorkingSamples;
    const bool isNetwork = kind == PlotKind::Butterfly;
    if (isNetwork ? length > 1 && length <= mostButterflyPoints && std::has_single_bit<std::size_t>(length)
                  : length <= most)
        return "";
    return fmt::format("This diagram is drawn for {} points, and the transform has {}. {}",
                       isNetwork ? "2, 4, 8, 16 or 32" : fmt::format("up to {}", most), length,
                       length < mostButterflyPoints ? "Pad the signal, or change its length."
                                                    : "Take a part of the signal, or cut it into segments.");
}

PlotPlan workingPlan(const Scene& scene, PlotKind kind) {
    PlotPlan plan{.message = objectionToLength(scene, kind)};
    for (int axis = 0; axis < std::ssize(scene.input.section.axes); ++axis) {
        if (axis != scene.xAxis && scene.input.section.axes[axis].length > 1)
            plan.fixedAxes.push_back(axis);
    }
    if (!plan.message.empty()) {
        plan.diagram = std::make_shared<const DiagramPlan>();
        return plan;
    }
    switch (kind) {
    case PlotKind::Winding: planWinding(scene, plan); break;
    case PlotKind::Centroid: planCentroid(scene, plan); break;
    case PlotKind::Phasors: planPhasors(scene, plan); break;
    case PlotKind::Matrix: planMatrix(scene, plan); break;
    default: planButterflies(scene, plan);
    }
    if (kind >= PlotKind::Matrix && scene.view.litBin && !Notation(scene).lit)
        plan.notes.insert(plan.notes.begin(), fmt::format("there is no output {}", *scene.view.litBin));
    return plan;
}

} // namespace fftx
