#include "scene/InputPlan.h"

#include "core/Sampling.h"
#include "jobs/Generation.h"
#include "jobs/Preparation.h"
#include "scene/LayerColours.h"
#include "scene/PlanParts.h"
#include "scene/SampleCurves.h"
#include "scene/ValueRange.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace fftx {
namespace {

/// Beyond this, drawing the data around a selection would take longer than transforming the selection.
constexpr Index mostContextElements = Index{1} << 27;

/// The data's axis behind one of the result's, which may have gained an axis of segments.
int dataAxisOf(const Result& result, int axis) {
    const int segmentAxis = result.resolved.segmentAxis;
    return segmentAxis >= 0 && axis > segmentAxis ? axis - 1 : axis;
}

SourceRange slicedRange(const Job& job, int axis) {
    const Slice slice = axis < std::ssize(job.prepare.slice) ? job.prepare.slice[axis] : Slice{};
    const Layout line = Layout{{job.data.values.shape()[axis]}, {1}}.sliced({slice});
    return {axis, line.offset, slice.step, line.shape[0]};
}

Interval placesOfRange(const SourceRange& range) {
    return {static_cast<double>(range.start) - 0.5, static_cast<double>(range.start + range.count) - 0.5};
}

bool isRolled(const ResolvedJob& job) {
    return std::ranges::any_of(job.roll, [](Index shift) { return shift != 0; });
}

/// Returns false, and leaves the plan alone, unless the view asks for terms.
bool showPartialSum(const Scene& scene, PlotPlan& plan) {
    const Index terms = scene.view.terms;
    if (terms == 0 || !scene.isForward)
        return false;
    PlotSource rebuilt =
        convertedSource(scene, {product::Rebuilt{scene.meaning, terms}, {stageOf(scene.result, Stage::Output)}}, {});
    const std::vector<Layer> originals = std::exchange(plan.layers, {});
    for (std::size_t i = 0; i < originals.size() && !plan.isImage; ++i)
        plan.layers.push_back({.source = originals[i].source,
                               .quantity = originals[i].quantity,
                               .colour = -1,
                               .channel = originals[i].channel});
    for (const Layer& original : originals) {
        rebuilt.section = original.source.section;
        plan.layers.emplace_back(original).source = rebuilt;
    }
    plan.notes.push_back(
        fmt::format("rebuilt from {} {}{}", terms, plan.isImage ? "ring" : "term", terms == 1 ? "" : "s"));
    plan.selectable.clear();
    return true;
}

/// `values` has the result's axes, but lengths of its own.
void readLayersFrom(const Array& values, const Scene& scene, std::vector<Layer>& layers) {
    for (Layer& layer : layers) {
        Section section = layer.source.section;
        for (int axis = 0; axis < values.rank(); ++axis) {
            section.axes[axis].length = values.shape()[axis];
            if (axis == scene.result.resolved.segmentAxis || section.axes[axis].position >= values.shape()[axis])
                section.axes[axis].position = 0;
        }
        // Around a selection of channels, the plot shows others too, whose units the result does not have.
        const bool hasOtherChannels =
            scene.units.size() > 1 && values.shape()[channelAxisOf(scene.result)] != std::ssize(scene.units);
        const Product given{product::Given{values}};
        layer.source = hasOtherChannels ? PlotSource{given, section} : convertedSource(scene, given, section);
    }
}

/// Over the traces of the data, of which the transformed part starts at `start`.
void addWindowOutline(const Scene& scene, PlotPlan& plan, double start) {
    const Result& result = scene.result;
    const WindowSpec& window = result.job.prepare.window;
    if (scene.view.inputView != InputView::Window || window.kind == WindowKind::None || plan.isImage ||
        scene.sumAxis >= 0 || plan.x.length == 1)
        return;
    product::WindowOutline outline{window, result.resolved.source.shape()[scene.xAxis]};
    const Layer first = plan.layers.front();
    for (const Layer& layer : plan.layers) {
        if (layer.source.product == first.source.product)
            outline.traces.push_back(layer.source.section);
    }
    plan.layers.push_back({.source = flatSource({outline, {first.source.product}}, 1, outline.length, false),
                           .quantity = Quantity::Real,
                           .label = result.resolved.segmentAxis >= 0 ? "window of the first segment" : "window's shape",
                           .colour = unusedColourOf(plan),
                           .offset = start,
                           .channel = first.channel});
}

/// Shows the data as it was read: where the view asks for that, and where it says more than the prepared input, which
/// is around a selection, so that it can be dragged anew, and instead of a single segment. Returns false if it leaves
/// the plan alone.
bool showSource(const Scene& scene, PlotPlan& plan) {
    const Result& result = scene.result;
    const Dataset& data = result.job.data;
    const int segmentAxis = result.resolved.segmentAxis;
    const auto leavesOut = [&](const SourceRange& range) { return range.count < data.values.shape()[range.axis]; };
    const bool showsContext =
        std::ranges::any_of(plan.selectable, leavesOut) && data.values.size() <= mostContextElements &&
        std::ranges::all_of(plan.selectable, [](const SourceRange& range) { return range.step == 1; });
    const bool showsGaps = data.sampling && !data.sampling->measured.isNull();
    const bool isPrepared = preparesValues(result.job.prepare, result.resolved) ||
                            result.resolved.source.shape() != result.resolved.spec.shape;
    const bool showsMeasured = isPrepared && !showsPreparedInput(result, scene.view);
    const bool hidesGaps = scene.view.inputView == InputView::Prepared;
    if (!showsContext && segmentAxis < 0 && (!showsGaps || hidesGaps) && !showsMeasured)
        return false;

    std::vector<Slice> slices = plan.slices;
    slices.resize(data.values.rank());
    for (const SourceRange& range : plan.selectable)
        slices[range.axis] = showsContext ? Slice{} : slices[range.axis];
    Array values = (showsGaps ? data.sampling->measured : data.values).sliced(slices);
    if (segmentAxis >= 0) {
        // A stand-in for the segment axis keeps the axes numbered as the result's are.
        Layout layout = values.layout();
        layout.shape.insert(layout.shape.begin() + segmentAxis, 1);
        layout.strides.insert(layout.strides.begin() + segmentAxis, 0);
        values = values.viewed(layout);
        std::erase(plan.fixedAxes, segmentAxis);
    }
    for (int axis : plan.fixedAxes) {
        if (scene.input.section.axes[axis].position >= values.shape()[axis])
            return false; // The slice that is shown lies in the padding.
    }

    plan.showsGaps = showsGaps;
    if (showsGaps)
        plan.notes.emplace_back("as measured");
    std::vector<Layer> selected = plan.layers;
    readLayersFrom(values, scene, plan.layers);
    if (showsContext) {
        const Interval x = placesOfRange(plan.selectable.front());
        const Interval y = placesOfRange(plan.selectable.back());
        plan.selection = QRectF(x.low, y.low, x.size(), y.size());
    }
    const double start = showsContext ? static_cast<double>(plan.selectable.front().start) : 0;
    if (showsContext && !plan.isImage && segmentAxis < 0 && (showsMeasured || !isRolled(result.resolved)) &&
        !showsGaps) {
        if (showsMeasured)
            readLayersFrom(result.resolved.source, scene, selected);
        for (std::size_t i = 0; i < selected.size(); ++i) {
            plan.layers[i].colour = -1;
            plan.layers[i].label.clear();
            plan.layers.emplace_back(selected[i]).offset = start;
        }
    }
    addWindowOutline(scene, plan, start);

    for (std::size_t i = 0; i < plan.selectable.size(); ++i) {
        SourceRange& range = plan.selectable[i];
        if (showsContext)
            range = {range.axis, 0, 1, data.values.shape()[range.axis]};
        Axis calibration = data.axes[range.axis];
        if (segmentAxis < 0)
            calibration.name = scene.input.axes[range.axis].name;
        calibration.origin += static_cast<double>(range.start) * calibration.step;
        calibration.step *= static_cast<double>(range.step);
        PlotAxis& axis = i == 0 ? plan.x : plan.y;
        axis = sampleAxis(calibration, range.count, plan.isImage);
        axis.runsDown = i == 1 && !calibration.runsUpward;
        axis.zoomKey = fmt::format("samples {} {} 0", range.axis, range.count);
    }
    plan.cellAspect = plan.isImage ? trueCellAspect(plan.x, plan.y) : 0;
    return true;
}

void openOnSpan(PlotAxis& axis, const std::vector<double>& span, std::size_t direction) {
    if (span.size() < 2 * direction + 2 || axis.bins)
        return;
    const auto [low, high] =
        std::minmax({axis.placeOfValue(span[2 * direction]), axis.placeOfValue(span[2 * direction + 1])});
    if (low < axis.extent.high && high > axis.extent.low)
        axis.home = axis.limited({std::max(low, axis.extent.low), std::min(high, axis.extent.high)});
}

} // namespace

void applyInputLimits(const ViewSettings& view, PlotPlan& plan) {
    fixValueRange(plan, view.inputRange);
    openOnSpan(plan.x, view.inputSpan, 0);
    if (plan.isImage)
        openOnSpan(plan.y, view.inputSpan, 1);
}

std::string preparationNote(const PrepareSettings& prepare) {
    std::vector<std::string> steps;
    if (prepare.detrend != Detrend::None)
        steps.emplace_back("detrended");
    if (prepare.window.kind != WindowKind::None)
        steps.emplace_back("windowed");
    if (prepare.pad.mode != PadMode::None)
        steps.emplace_back("padded");
    return fmt::format("{}", fmt::join(steps, ", "));
}

bool drawsPreparedInput(PlotKind kind) {
    return kind == PlotKind::Projection || (isDiagram(kind) && kind != PlotKind::Cost);
}

bool showsPreparedInput(const Result& result, const ViewSettings& view) {
    if (showsRepeatOf(result, view))
        return true;
    if (view.inputView == InputView::Auto) {
        // Plots that stand side by side must be of the same signal.
        const bool hasDerivedPlots = view.plots.empty()
                                         ? view.plotSet == PlotSet::Workings && result.resolved.spec.axes.size() == 1
                                         : std::ranges::any_of(view.plots, drawsPreparedInput);
        return hasDerivedPlots || generationOf(result.job.data.values).has_value();
    }
    // A window's shape cannot be drawn over an image, but shows in what it leaves of it.
    const bool isWindowedImage =
        result.resolved.spec.axes.size() > 1 && result.job.prepare.window.kind != WindowKind::None;
    return view.inputView == InputView::Prepared || (view.inputView == InputView::Window && isWindowedImage);
}

std::optional<std::vector<Slice>> slicesOfRegion(const PlotPlan& plan, const QRectF& region) {
    std::vector<Slice> slices = plan.slices;
    for (std::size_t i = 0; i < plan.selectable.size(); ++i) {
        const SourceRange& range = plan.selectable[i];
        const auto position = [&](double place) {
            return std::clamp<Index>(std::llround(place + 0.5), 0, range.count);
        };
        const Index begin = position(i == 0 ? region.left() : region.top());
        const Index end = position(i == 0 ? region.right() : region.bottom());
        if (end - begin < 2)
            return {};
        const Index stop = range.start + (end - 1) * range.step + (range.step > 0 ? 1 : -1);
        slices.resize(std::max<std::size_t>(slices.size(), range.axis + 1));
        // A stop of -1 would count from the end.
        slices[range.axis] = {range.start + begin * range.step, stop < 0 ? std::nullopt : std::optional(stop),
                              range.step};
    }
    return slices;
}

PlotPlan inputPlan(const Scene& scene) {
    const Result& result = scene.result;
    const PlotSource input = sourceOf(scene, Stage::Input);
    PlotPlan plan = framedPlan(scene, scene.input, scene.xAxis, scene.yAxis);
    if (plan.isSpectrum) {
        const bool isLinear = scene.view.linear;
        plan.title = "Input spectrum";
        plan.value = {.name = "Magnitude", .unit = isLinear ? "" : "dB"};
        plan.rangeRule = isLinear ? RangeRule::FromZero : RangeRule::Decibels;
        plan.colourMap = scene.view.colourMap;
        addChannels(scene, plan, {input, isLinear ? Quantity::Magnitude : Quantity::Decibels, 1, input});
        plan.strongest = strongestOf(plan, input);
        sumLayers(scene, plan);
        return plan;
    }

    plan.value = {.name = "Value"};
    const bool hasParts = isComplex(result.resolved.source.dtype());
    addChannels(scene, plan, {.source = input, .quantity = Quantity::MeanReal, .label = hasParts ? "real" : ""});
    if (hasParts && plan.isImage)
        plan.notes.emplace_back("real part");
    else if (hasParts)
        addChannels(scene, plan, {.source = input, .quantity = Quantity::Imaginary, .label = "imaginary", .colour = 1});

    plan.slices = result.job.prepare.slice;
    for (int axis : {scene.xAxis, scene.yAxis}) {
        if (axis >= 0)
            plan.selectable.push_back(slicedRange(result.job, dataAxisOf(result, axis)));
    }
    const bool repeats = showsRepeatOf(result, scene.view) && !plan.isImage;
    if (!showPartialSum(scene, plan) && (repeats || !showSource(scene, plan))) {
        if (const std::string note = preparationNote(result.job.prepare); !note.empty())
            plan.notes.push_back(note);
        if (isRolled(result.resolved))
            plan.selectable.clear();
    }
    sumLayers(scene, plan);
    addCurvesThroughSamples(scene, plan);
    if (repeats)
        addRepeat(plan);
    return plan;
}

} // namespace fftx
