#include "scene/RecordingPlans.h"

#include "core/DTypes.h"
#include "core/Source.h"
#include "fold/Fold.h"
#include "scene/LevelPlans.h"
#include "scene/PlanParts.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// A file has all its segments. A signal with no end has those of the fold's columns.
struct Timeline {
    explicit Timeline(const Result& result)
        : fold(*result.fold), axis(result.resolved.segmentAxis), isFile(!isLive(result)),
          segment(result.job.prepare.segment), hop(segment - result.job.prepare.overlap.value_or(segment / 2)),
          columns(fold.spectrogram.shape()[axis]), firstSegment(fold.firstColumn * fold.segmentsPerColumn),
          segments(isFile ? result.resolved.spec.shape[axis] : columns * fold.segmentsPerColumn),
          samples(isFile ? result.job.data.shape()[axis] : (segments - 1) * hop + segment) {}

    const Fold& fold;
    int axis;
    bool isFile;
    Index segment;
    Index hop;
    Index columns;
    Index firstSegment;
    Index segments;
    Index samples;
};

PlotAxis timeAxis(Axis calibration, Index first, Index length) {
    calibration.origin += static_cast<double>(first) * calibration.step;
    return sampleAxis(calibration, length, true);
}

std::string unreadNote(const Result& result) {
    const Index segments = result.resolved.spec.shape[result.resolved.segmentAxis];
    return result.fold->isComplete ? "" : fmt::format("{}% read", 100 * result.fold->segmentsRead / segments);
}

void describeRecording(PlotPlan& plan, const Result& result) {
    plan.showsGaps = plan.readsDrawnCells = true;
    if (!result.fold->isComplete)
        plan.notes.push_back(unreadNote(result) + ", the rest sampled");
}

/// In the unit that the layer's channel is shown in.
Product inShownUnit(const Scene& scene, Product product, const Section& section, bool areLevels) {
    const std::size_t channel = scene.units.size() > 1 ? section.axes[channelAxisOf(scene.result)].position : 0;
    const double factor = areLevels ? levelFactor(scene, scene.units[channel]) : 1 / scene.units[channel].factor;
    return factor == 1 ? product : Product{product::Scaled{0, {factor}}, {product}};
}

Product rereadOf(const Scene& scene, const std::optional<LevelOptions>& levels) {
    // The detail stays of use while the fold fills in.
    Result result = scene.result;
    result.fold.reset();
    return {product::Reread{meaningOf(result), levels}};
}

Scene sceneOfWhole(const Scene& scene) {
    return scene.result.whole ? Scene(*scene.result.whole, scene.view, scene.units) : scene;
}

} // namespace

bool isLive(const Result& result) {
    const std::shared_ptr<Source>& source = result.job.data.source;
    return result.fold && (!source || source->identity().settings.empty());
}

PlotPlan recordingWaveformPlan(const Scene& shown) {
    const Scene scene = sceneOfWhole(shown);
    const Timeline time(scene.result);
    const Axis& calibration = scene.result.job.data.axes[time.axis];
    PlotPlan plan = framedPlan(scene, scene.input, scene.xAxis, -1);
    std::erase(plan.fixedAxes, time.axis);
    plan.x = timeAxis(calibration, time.firstSegment * time.hop, time.samples);
    plan.x.zoomKey = fmt::format("samples {} {} 0", time.axis, time.samples);
    plan.value = {.name = "Value"};
    describeRecording(plan, scene.result);

    const bool hasParts = isComplex(time.fold.highest.dtype());
    const PlotSource source{rereadOf(scene, {}), scene.input.section};
    addChannels(scene, plan, {.source = source, .quantity = Quantity::MeanReal, .label = hasParts ? "real" : ""});
    if (hasParts)
        addChannels(scene, plan,
                    {.source = source, .quantity = Quantity::Imaginary, .label = "imaginary", .colour = 1});
    for (Layer& layer : plan.layers) {
        const auto partOf = [&](const Product& product, Index length) {
            // The data has no axis of segments.
            Section section = layer.source.section;
            section.axes.erase(section.axes.begin() + time.axis);
            section.xAxis = time.axis;
            section.axes[time.axis] = {length};
            return PlotSource{inShownUnit(scene, product, layer.source.section, false), section};
        };
        layer.positiveCount = 0;
        layer.overview = {partOf({product::Given{time.fold.highest}}, time.columns),
                          partOf({product::Given{time.fold.lowest}}, time.columns),
                          time.fold.segmentsPerColumn * time.hop, (time.segment - time.hop) / 2, time.isFile};
        layer.source = partOf(source.product, time.samples);
    }

    plan.slices = shown.result.selection;
    const bool isNarrowed = time.axis < std::ssize(plan.slices) && plan.slices[time.axis] != Slice();
    if (time.isFile && (shown.result.whole || !isNarrowed))
        plan.selectable = {{time.axis, 0, 1, time.samples}};
    if (const Dataset& range = shown.result.job.data; shown.result.whole) {
        const double first = std::round((range.axes[time.axis].origin - calibration.origin) / calibration.step);
        plan.selection = QRectF(first - 0.5, 0, static_cast<double>(range.shape()[time.axis]), 1);
    }
    return plan;
}

PlotPlan recordingSpectrogramPlan(const Scene& shown) {
    const Scene scene = sceneOfWhole(shown);
    const Timeline time(scene.result);
    PlotPlan plan = spectrogramPlan(scene);
    plan.x = timeAxis(scene.output.axes[time.axis], time.firstSegment, time.segments);
    plan.x.zoomKey = "segments";
    describeRecording(plan, scene.result);

    Layer& layer = plan.layers.front();
    const Index pooled = time.fold.segmentsPerColumn;
    layer.source.section.axes[time.axis] = {time.columns};
    layer.overview = {layer.source, {}, pooled, 0, time.isFile && pooled > 1};
    layer.source.section.axes[time.axis] = {time.segments};
    layer.source.product =
        inShownUnit(scene, rereadOf(scene, levelOptionsOf(scene, false)), layer.source.section, true);
    return plan;
}

std::string averageNote(const Scene& scene) {
    const std::string unread = scene.result.fold ? unreadNote(scene.result) : "";
    return describeAverage(scene.result, scene.view.average) + (unread.empty() ? "" : ", " + unread);
}

void followWaveform(PlotPlan& spectrogram, const PlotPlan& waveform) {
    PlotAxis& x = spectrogram.x;
    const AxisLink link{waveform.x.zoomKey, (x.first - waveform.x.first) / waveform.x.step, x.step / waveform.x.step};
    if (!(link.scale > 0))
        return;
    x.link = link;
    spectrogram.sharesTime = waveform.sharesTime;
    const auto linked = [&](Interval places) {
        return Interval{(places.low - link.offset) / link.scale, (places.high - link.offset) / link.scale};
    };
    if (waveform.sharesTime)
        std::tie(x.home, x.extent) = std::pair(linked(waveform.x.home), linked(waveform.x.extent));
}

} // namespace fftx
