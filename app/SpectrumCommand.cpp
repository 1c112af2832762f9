#include "Commands.h"
#include "EachSource.h"
#include "LongWork.h"
#include "analysis/PeakWindow.h"
#include "analysis/Units.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "fold/Fold.h"
#include "formats/Save.h"
#include "formats/SpectrumTable.h"
#include "paint/ShownLevels.h"
#include "pipeline/SegmentLevels.h"
#include "products/ChannelUnits.h"
#include "scene/Scene.h"
#include "signal/Windows.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Levels as SciPy returns them: without the axis that was averaged away.
void saveLevelsAsNpy(const std::string& path, const Result& result, const LevelOptions& options, bool shift) {
    Array levels = measuredLevels(result, options);
    if (shift)
        levels = shiftedOutput(levels, result.resolved.spec);
    Layout layout = levels.layout();
    if (const int axis = result.resolved.segmentAxis; axis >= 0 && options.averaged) {
        layout.shape.erase(layout.shape.begin() + axis);
        layout.strides.erase(layout.strides.begin() + axis);
    }
    saveNpy(path, levels.viewed(layout));
}

/// Every segment of a result that was folded, in a second pass.
void saveWholeSpectrogram(const std::string& path, bool isCsv, const Result& result, const LevelOptions& options,
                          bool shift, Pipeline& pipeline) {
    LongWork work;
    const TransformSpec& spec = result.resolved.spec;
    const BlockProducer pieces = [&](const BlockVisitor& visit) {
        const auto visitShifted = [&](const Shape& corner, const Array& levels) {
            visit(corner, shift && !isCsv ? shiftedOutput(levels, spec) : levels);
        };
        forEachSegmentLevels(pipeline, result, options, visitShifted, work.progress());
    };
    if (isCsv)
        saveSpectrumCsv(path, result, options, pieces);
    else
        saveNpy(path, spec.outputShape(), Order::C, pieces);
}

/// Names the channel or batch member that a peak belongs to; empty if there is only one.
std::string batchLabelOfPeak(const Result& result, const MeasuredPeak& peak) {
    const ResolvedJob& job = result.resolved;
    std::string label;
    for (int axis = 0; axis < std::ssize(peak.bin); ++axis) {
        if (axis != job.segmentAxis && !isTransformed(job.spec, axis) && job.spec.shape[axis] > 1)
            label += (label.empty() ? "" : ",") + positionLabel(job.outputAxes[axis], peak.bin[axis]);
    }
    return label;
}

void summariseSpectrum(const Result& result, const LevelOptions& options, const std::vector<MeasuredPeak>& peaks,
                       Json& summary) {
    const Scale scale = options.scale;
    const ResolvedJob& job = result.resolved;
    const std::vector<int> axes = frequencyAxes(result);
    summary["scale"] = nameOf(scale);
    summary["unit"] = levelUnit(result, scale);
    summary["db_unit"] = decibelUnit(result, scale);
    summary["frequency_unit"] = job.outputAxes[axes.back()].unit;
    for (std::size_t i = 0; axes.size() > 1 && i < axes.size(); ++i)
        summary["component_units"].push_back(job.outputAxes[axes[i]].unit);
    summary["one_sided"] = job.spec.kind == Kind::R2C;
    summary["segments"] = averagedSegments(result);
    if (job.segmentAxis >= 0)
        summary["average"] = nameOf(options.average);
    if (result.fold && result.fold->skippedSegments > 0)
        summary["skipped_segments"] = result.fold->skippedSegments;
    summary["peak_window"] = formatWindow(usesOwnPeakWindow(result) ? peakWindow : result.job.prepare.window);
    if (const auto& sampling = result.job.data.sampling)
        summary["gaps"] = sampling->method;
    if (axes.size() == 1) {
        summary["bin_width"] = job.outputAxes[axes[0]].step;
        summary["resolution_bandwidth"] = resolutionBandwidth(result, axes[0]);
    }
    Json& list = summary["peaks"] = Json::array();
    for (const MeasuredPeak& peak : peaks) {
        const std::string unit = dataUnitAt(result, peak.bin);
        const double frequency = frequencyInLastUnit(result, peak).value_or(NAN); // JSON makes it null.
        Json entry{{"frequency", frequency},
                   {"value", peak.value},
                   {"unit", levelUnit(result, scale, unit)},
                   {"db", levelInDecibels(peak.value, scale)},
                   {"db_unit", decibelUnit(result, scale, unit)},
                   {"period", 1 / std::abs(frequency)},
                   {"bin", peak.bin},
                   {"bin_value", peak.binValue}};
        if (peak.isTransient)
            entry["peak_window"] = "none";
        if (axes.size() > 1)
            entry["components"] = peak.frequency;
        if (const std::string label = batchLabelOfPeak(result, peak); !label.empty())
            entry["channel"] = label;
        list.push_back(std::move(entry));
    }
}

void printSpectrum(const Result& result, const LevelOptions& options, const std::vector<MeasuredPeak>& peaks) {
    const Scale scale = options.scale;
    const ResolvedJob& job = result.resolved;
    const std::vector<int> axes = frequencyAxes(result);
    const Axis& last = job.outputAxes[axes.back()];
    std::string title = fmt::format("{}: {}, {}", result.job.data.name, levelName(scale),
                                    job.spec.kind == Kind::R2C ? "one-sided" : "two-sided");
    if (job.segmentAxis >= 0)
        title += ", " + describeAverage(result, options.average);
    if (axes.size() == 1)
        title += fmt::format(", RBW {}", formatQuantity(resolutionBandwidth(result, axes[0]), last.unit, 4));
    if (const auto& sampling = result.job.data.sampling)
        title += "; " + sampling->note;
    if (usesOwnPeakWindow(result) && !peaks.empty())
        title += "; peaks through a Blackman-Harris window";
    printLine(title);
    for (const MeasuredPeak& peak : peaks) {
        const PeakText text = describePeak(result, peak);
        const std::string label = batchLabelOfPeak(result, peak);
        const std::string unit = dataUnitAt(result, peak.bin);
        const double decibels = std::round(100 * levelInDecibels(peak.value, scale)) / 100 + 0.0; // Never "-0.00".
        printLine("  {:>22}  {:>22}  {:>16}  {:7.2f} {}{}{}", text.frequency,
                  text.period.empty() ? "" : "period " + text.period,
                  formatQuantity(peak.value, levelUnit(result, scale, unit)), decibels,
                  decibelUnit(result, scale, unit), label.empty() ? "" : "  in " + label,
                  peak.isTransient ? "  (at an end: no window)" : "");
    }
}

/// A project's view under the command's own options, with its defaults for what neither names.
ViewSettings spectrumView(const Invocation& invocation) {
    Settings settings = invocation.settings;
    settings.view.peaks = settings.view.peaks > 0 ? settings.view.peaks : 5;
    for (const char* name : {"scale", "average", "peaks", "centre"}) {
        if (invocation.has(name))
            settingField(name).set(settings, invocation.option(name));
    }
    settings.view.scale = settings.view.scale.value_or(Scale::Amplitude);
    if (invocation.has("spectrogram"))
        settings.view.plots = {PlotKind::Spectrogram};
    return settings.view;
}

bool asksForEachSegment(const Result& result, const ViewSettings& view) {
    return result.resolved.segmentAxis >= 0 && std::ranges::count(view.plots, PlotKind::Spectrogram) > 0 &&
           std::ranges::count(view.plots, PlotKind::Magnitude) == 0;
}

/// The positions that a project's sliders were moved to, and -1 elsewhere.
Shape chosenPositions(const Figure& figure) {
    const Scene scene(figure.result, figure.view);
    Shape positions = figure.view.positions;
    positions.resize(scene.output.axes.size(), -1);
    for (int axis = 0; axis < std::ssize(positions); ++axis) {
        const bool isShownWhole = axis == scene.channelAxis || axis == scene.sumAxis;
        positions[axis] = positions[axis] < 0 || isShownWhole ? -1 : scene.output.section.axes[axis].position;
    }
    return positions;
}

int runSpectrum(const Invocation& invocation) {
    const ViewSettings view = spectrumView(invocation);
    const std::string ending = lowercase(invocation.option("output"));
    if (invocation.has("output") && !ending.ends_with(".csv") && !ending.ends_with(".npy"))
        throw Error(ErrorCode::Usage, "spectrum writes .csv or .npy files.", "For a picture, use plot.");
    const TransformSettings& transform = invocation.settings.transform;
    if (transform.inverse || transform.kind == Kind::C2R)
        throw Error(ErrorCode::Usage, "spectrum measures forward transforms only.",
                    "For an inverse one, use transform.");
    if (invocation.has("spectrogram") && invocation.settings.prepare.segment == 0)
        throw Error(ErrorCode::Usage, "A spectrogram needs segments.", "Add, say, --segment 1024.");

    if (invocation.has("average") && invocation.settings.prepare.segment == 0)
        throw Error(ErrorCode::Usage, "--average needs segments.", "Add, say, --segment 1024.");

    ResultMaker maker;
    return forEachSource(invocation, [&](Settings settings, const std::string& path, Json& summary) {
        settings.view = {}; // A project's plots would have their arrays fetched.
        const Result result = withCentreFrequency(
            maker.make(settings, summary, FoldRequest{.findsPeaks = view.peaks > 0}), view.centreFrequency);
        const Figure figure{result, {}, view};
        const LevelOptions options{view.scale.value_or(Scale::Amplitude), !asksForEachSegment(result, view), true,
                                   view.average};
        const std::vector<MeasuredPeak> peaks = rankedPeaks(result, options, view.peaks, chosenPositions(figure));
        if (result.fold && !options.averaged && !path.empty())
            saveWholeSpectrogram(path, ending.ends_with(".csv"), result, options, settings.shiftOutput,
                                 maker.pipelineOf(result));
        else if (ending.ends_with(".csv") && !result.fold && showsDerivedLevels(figure))
            saveShownLevels(path, figure);
        else if (ending.ends_with(".csv"))
            saveSpectrumCsv(path, result, options);
        else if (!path.empty())
            saveLevelsAsNpy(path, result, options, settings.shiftOutput);
        summariseSpectrum(result, options, peaks, summary);
        if (!invocation.json)
            printSpectrum(result, options, peaks);
        return hasInvalidBins(result, settings) ? ExitInaccurate : ExitDone;
    });
}

} // namespace

Command spectrumCommand() {
    return {
        .name = "spectrum",
        .summary = "Measure levels and peaks",
        .operands = Operands::Sources,
        .settingGroups = {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device},
        .options = {{"output", "FILE", "Every bin, as .csv or .npy; {name} stands for each input's name", 'o'},
                    {"scale", "amplitude|rms|power|psd|raw", "What a level means; a project's, or else amplitude"},
                    {"average", "mean|max", settingField("average").help},
                    {"peaks", "COUNT", "How many of the strongest peaks to report; a project's number, or else 5"},
                    {"centre", "FREQUENCY", settingField("centre").help},
                    {"spectrogram", "", "Save each segment's levels instead of their average"}},
        .run = runSpectrum};
}

} // namespace fftx
