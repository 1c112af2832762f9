#include "scene/SampleCurves.h"

#include "jobs/Generation.h"
#include "scene/InputPlan.h"
#include "scene/LayerColours.h"
#include "scene/PlanParts.h"
#include "signal/ContinuousWave.h"

#include <algorithm>
#include <bit>

namespace fftx {
namespace {

/// Bounds the time and the memory that the curves of one plot take.
constexpr Index mostFinePoints = Index{1} << 22;
/// A generated wave may be faster than its samples, which a reconstruction never is.
constexpr Index leastWaveFactor = 16;
constexpr Index leastRebuiltFactor = 4;

/// The points for each sample: many where there are few samples, as each then spans many pixels.
Index fineFactorFor(Index samples) {
    const auto fitting = [&](Index points) { return Index(std::bit_floor(std::uint64_t(points / samples))); };
    return std::min(fitting(mostFinePoints), std::clamp<Index>(fitting(1 << 14), leastWaveFactor, 128));
}

Index sampleCountOf(const Layer& layer) {
    return layer.source.section.axes[layer.source.section.xAxis].length;
}

/// Empty if the generated wave can be drawn, and passes through the samples on the plot.
std::string objectionToWave(const Scene& scene, const PlotPlan& plan) {
    const Result& result = scene.result;
    const ResolvedJob& job = result.resolved;
    const std::optional<Generation> made = generationOf(job.source);
    if (!made || !made->editedBins.empty() || !hasContinuousForm(made->generator))
        return "this signal is known only at its samples";
    if (job.spec.axes.size() > 1 || job.spec.axes.front() != scene.xAxis || job.segmentAxis >= 0 || plan.isSum ||
        scene.view.terms > 0)
        return "the original wave is drawn only for a whole signal";
    const bool isRolled = job.roll[scene.xAxis] != 0;
    if (showsPreparedInput(result, scene.view) && (isRolled || result.job.prepare.detrend != Detrend::None))
        return "the samples have been moved off the original wave";
    const Index factor = fineFactorFor(result.job.data.values.size());
    if (factor < leastWaveFactor)
        return "too many samples for the original wave";
    const std::vector<Slice>& slices = result.job.prepare.slice;
    const Index step = scene.xAxis < std::ssize(slices) ? std::abs(slices[scene.xAxis].step) : 1;
    // With fewer than four points to a cycle, the curve itself would be an alias.
    const Shape& shape = result.job.data.shape();
    const double cycles = highestNamedCycles(made->generator, shape) * static_cast<double>(step);
    return 4 * cycles > static_cast<double>(factor * shape[scene.xAxis]) ? "the original wave is too fast to draw" : "";
}

PlotSource waveThrough(const Scene& scene, const Layer& samples, Index factor) {
    Result result = scene.result;
    if (!showsPreparedInput(result, scene.view))
        result.job.prepare.window = {};
    // The wave has no padding.
    const Shape& shape = result.resolved.source.shape();
    Section section = samples.source.section;
    for (std::size_t axis = 0; axis < shape.size(); ++axis)
        section.axes[axis].length = shape[axis];
    const PlotSource wave =
        flatSource({product::Continuous{meaningOf(result), section, factor}}, 1, shape[scene.xAxis] * factor, false);
    return convertedSource(scene, wave.product, wave.section);
}

PlotSource reconstructionOf(const Layer& samples, Reconstruction method, Index factor) {
    const Index count = sampleCountOf(samples);
    return flatSource({product::Reconstructed{samples.source.section, method, factor}, {samples.source.product}}, 1,
                      method == Reconstruction::Linear ? (count - 1) * factor + 1 : count * factor, false);
}

} // namespace

void addCurvesThroughSamples(const Scene& scene, PlotPlan& plan) {
    const std::optional<Reconstruction> method = scene.view.reconstruction;
    const auto holdsSamples = [](const Layer& layer) {
        return layer.colour >= 0 && !std::holds_alternative<product::WindowOutline>(layer.source.product.kind);
    };
    const std::vector<Layer> before = plan.layers;
    const Index traces = std::ranges::count_if(before, holdsSamples);
    if (plan.isImage || traces == 0)
        return;

    // One trace leaves colours to spare. Several keep their own, and differ by their looks.
    const int spareColour = unusedColourOf(plan);
    const auto addCurves = [&](const std::string& name, Index factor, int colour, LayerLook look,
                               const auto& sourceFor) {
        for (std::size_t i = 0; i < before.size(); ++i) {
            if (!holdsSamples(before[i]))
                continue;
            Layer curve = before[i];
            curve.source = sourceFor(before[i]);
            curve.stretch = 1 / static_cast<double>(factor);
            curve.label = curve.label.empty() ? name : curve.label + ", " + name;
            curve.colour = traces == 1 ? colour : curve.colour;
            curve.look = look;
            plan.layers.push_back(curve);
            plan.layers[i].look = LayerLook::Dots;
            plan.layers[i].label = before[i].label.empty() ? "samples" : before[i].label;
        }
    };
    if (scene.view.showsContinuous) {
        const Index factor = fineFactorFor(scene.result.job.data.values.size());
        if (const std::string objection = objectionToWave(scene, plan); !objection.empty())
            plan.notes.push_back(objection);
        else
            addCurves("original wave", factor, spareColour, LayerLook::Line,
                      [&](const Layer& samples) { return waveThrough(scene, samples, factor); });
    }
    if (!method)
        return;
    constexpr auto names = nameList("each sample held", "straight lines", "rebuilt from sincs");
    const Index factor = fineFactorFor(traces * sampleCountOf(*std::ranges::find_if(before, holdsSamples)));
    // Sincs often lie exactly on the original wave, which should show through.
    const bool isDashed = plan.layers.size() > before.size() && (traces > 1 || method == Reconstruction::Sinc);
    if (factor < leastRebuiltFactor)
        plan.notes.emplace_back("too many samples to reconstruct; select a part");
    else if (method == Reconstruction::Sinc && plan.showsGaps)
        plan.notes.emplace_back("no sincs, as samples are missing");
    else
        addCurves(std::string(names.at(static_cast<std::size_t>(*method))), factor, spareColour + 1,
                  isDashed ? LayerLook::Dashed : LayerLook::Line,
                  [&](const Layer& samples) { return reconstructionOf(samples, *method, factor); });
}

bool showsRepeatOf(const Result& result, const ViewSettings& view) {
    const ResolvedJob& job = result.resolved;
    return view.showsRepeat && job.spec.axes.size() == 1 && job.segmentAxis < 0;
}

void addRepeat(PlotPlan& plan) {
    const auto period = static_cast<double>(plan.x.length);
    const std::vector<Layer> once = plan.layers;
    for (Layer layer : once) {
        if (layer.label.empty() && once.size() == 1)
            plan.layers.front().label = "signal";
        if (layer.colour >= 0)
            layer.label = layer.label.empty() ? "repeat" : layer.label + ", repeat";
        layer.colour = faintTwinOf(layer.colour);
        layer.offset += period;
        // A line that fills the period starts from its own last point, so that the joint is drawn.
        ShownAxis& axis = layer.source.section.axes[layer.source.section.xAxis];
        if (layer.look != LayerLook::Dots && static_cast<double>(axis.length) * layer.stretch == period) {
            axis.rotation = axis.length - 1;
            layer.offset -= layer.stretch;
        }
        plan.layers.push_back(layer);
    }
    plan.guides.emplace_back(period, "starts again");
    plan.x.cover({0, 2 * period - 1}, false);
    plan.x.zoomKey += " twice";
}

} // namespace fftx
