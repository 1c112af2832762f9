#include "Commands.h"
#include "EachSource.h"
#include "LongWork.h"
#include "SpectrumReport.h"
#include "SpectrumSummary.h"
#include "analysis/Units.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "fold/Fold.h"
#include "formats/ReferenceChannel.h"
#include "formats/Save.h"
#include "formats/SpectrumTable.h"
#include "paint/ShownLevels.h"
#include "pipeline/SegmentLevels.h"
#include "products/BandPower.h"
#include "products/ChannelUnits.h"
#include "products/Decibels.h"
#include "products/OwnSamples.h"
#include "products/Relations.h"
#include "scene/Scene.h"

#include <fmt/format.h>

#include <array>
#include <utility>

namespace fftx {
namespace {

/// The settings of the view that the command takes.
constexpr std::array spectrumViewOptions{"scale", "average",   "peaks",      "centre",    "decibels",
                                         "load",  "reference", "distortion", "band-power"};

/// Levels as SciPy returns them: without the axis that was averaged away, or that of a single channel.
void saveLevelsAsNpy(const std::string& path, const Result& result, Array levels, bool isAveraged, bool shift,
                     int loneChannelAxis = -1) {
    if (shift)
        levels = shiftedOutput(levels, result.resolved.spec);
    Layout layout = levels.layout();
    for (int axis = layout.rank() - 1; axis >= 0; --axis) {
        if (axis == loneChannelAxis || (isAveraged && axis == result.resolved.segmentAxis)) {
            layout.shape.erase(layout.shape.begin() + axis);
            layout.strides.erase(layout.strides.begin() + axis);
        }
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

/// A project's view under the command's own options, with its defaults for what neither names.
ViewSettings spectrumView(const Invocation& invocation) {
    Settings settings = invocation.settings;
    settings.view.peaks = settings.view.peaks > 0 ? settings.view.peaks : 5;
    for (const char* name : spectrumViewOptions) {
        if (invocation.has(name))
            settingField(name).set(settings, invocation.option(name));
    }
    settings.view.scale = settings.view.scale.value_or(Scale::Amplitude);
    // A project's dBV is no reason to refuse a scale that has none.
    if (!invocation.has("decibels") && (needsReference(*settings.view.scale) || settings.view.scale == Scale::Raw))
        settings.view.decibels = DecibelReference::Unit;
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

void checkSpectrumUsage(const Invocation& invocation, const ViewSettings& view) {
    const std::string ending = lowercase(invocation.option("output"));
    if (invocation.has("output") && !ending.ends_with(".csv") && !ending.ends_with(".npy"))
        throw Error(ErrorCode::Usage, "spectrum writes .csv or .npy files.", "For a picture, use plot.");
    if (invocation.has("summary") && !lowercase(invocation.option("summary")).ends_with(".csv"))
        throw Error(ErrorCode::Usage, "A summary is a .csv file.");
    const TransformSettings& transform = invocation.settings.transform;
    if (transform.inverse || transform.kind == Kind::C2R)
        throw Error(ErrorCode::Usage, "spectrum measures forward transforms only.",
                    "For an inverse one, use transform.");
    const bool hasSegments = invocation.settings.prepare.segment != 0;
    if (invocation.has("spectrogram") && !hasSegments)
        throw Error(ErrorCode::Usage, "A spectrogram needs segments.", "Add, say, --segment 1024.");
    if (invocation.has("average") && !hasSegments)
        throw Error(ErrorCode::Usage, "--average needs segments.", "Add, say, --segment 1024.");

    const Scale scale = view.scale.value_or(Scale::Amplitude);
    if (scale == Scale::Coherence && !hasSegments)
        throw Error(ErrorCode::Usage, "Coherence needs several segments, since that of one is always 1.",
                    "Add, say, --segment 1024 --window hann.");
    if (needsReference(scale) &&
        (invocation.has("spectrogram") || (invocation.has("average") && view.average == Average::Max)))
        throw Error(ErrorCode::Usage, fmt::format("--scale {} is a mean over the segments.", nameOf(scale)));
    if (invocation.has("reference") && !needsReference(scale))
        throw Error(ErrorCode::Usage, "--reference needs a scale that relates two channels.",
                    "Add --scale cross, transfer or coherence.");
    if (view.decibels != DecibelReference::Unit && (needsReference(scale) || scale == Scale::Raw))
        throw Error(ErrorCode::Usage, fmt::format("--scale {} has no dBV or dBm.", nameOf(scale)));
    if (invocation.has("load") && view.decibels != DecibelReference::Milliwatt)
        throw Error(ErrorCode::Usage, "--load is for dBm.", "Add --decibels dbm.");
}

void requireVolts(const Result& result) {
    const std::vector<std::string> units = channelUnitsOf(result);
    if (std::ranges::none_of(units, isVoltage))
        throw Error(ErrorCode::Usage,
                    units.front().empty()
                        ? "dBV and dBm are for volts, and the data names no unit."
                        : fmt::format("dBV and dBm are for volts, and the data is in {}.", units.front()),
                    "If the values are volts, add --value-unit V. --sensitivity converts others.");
}

void measureLevels(SpectrumReport& report, const std::string& path, bool shift, Pipeline& pipeline) {
    const Result& result = report.result;
    const LevelOptions& options = report.options;
    const Figure figure{result, {}, report.view};
    const bool isCsv = lowercase(path).ends_with(".csv");
    report.peaks = rankedPeaks(result, options, report.view.peaks, chosenPositions(figure));
    if (result.fold && !options.averaged && !path.empty())
        saveWholeSpectrogram(path, isCsv, result, options, shift, pipeline);
    else if (isCsv && !result.fold && showsDerivedLevels(figure))
        saveShownLevels(path, figure);
    else if (isCsv)
        saveSpectrumCsv(path, result, options);
    else if (!path.empty())
        saveLevelsAsNpy(path, result, measuredLevels(result, options), options.averaged, shift);
}

/// The channels before `firstChannel` were read only as the reference.
void measureRelation(SpectrumReport& report, const std::string& path, bool shift, Index firstChannel) {
    const Result& result = report.result;
    const Relation relation = report.relation.emplace(relationOf(result, report.view));
    const Array sums = crossSums(result, relation.reference, LongWork().progress());
    if (relation.scale == Scale::Transfer && averagedSegments(result) < 2)
        printWarnings({"Without --segment this is the ratio of two spectra, which suits only an impulse or a sweep, "
                       "and has no peaks."});
    report.peaks = relatedPeaks(result, sums, relation, report.view.peaks);
    if (path.empty())
        return;
    if (lowercase(path).ends_with(".csv"))
        return saveRelationCsv(path, result, relation, sums, firstChannel);

    Array related = relatedBins(result, sums, relation.scale);
    const int axis = channelAxisOf(result);
    std::vector<Slice> chosen(related.rank());
    chosen[axis].start = firstChannel;
    related = related.sliced(chosen).copy(DType::Complex128);
    if (relation.scale == Scale::Coherence)
        related = computeLevels(related, {});
    saveLevelsAsNpy(path, result, related, true, shift, firstChannel > 0 && related.shape()[axis] == 1 ? axis : -1);
}

void measureSignals(SpectrumReport& report, Index firstChannel) {
    const Result& result = report.result;
    const ViewSettings& view = report.view;
    const bool hasBand = !view.powerBand.empty();
    if (!hasBand && !view.measuresDistortion)
        return;
    for (const std::string& objection :
         {view.measuresDistortion ? objectionToDistortion(result) : "", hasBand ? objectionToBandPower(result) : ""}) {
        if (!objection.empty())
            throw Error(ErrorCode::Usage, objection);
    }
    const std::vector<double> powers =
        hasBand ? bandPowers(result, binPowersOf(result, result.output), view.powerBand[0], view.powerBand[1])
                : std::vector<double>();
    if (hasBand && powers.front() < 0) {
        const Axis& axis = result.resolved.outputAxes[result.resolved.spec.axes.front()];
        throw Error(ErrorCode::Usage,
                    fmt::format("No bin lies between {} and {}.", formatQuantity(view.powerBand[0], axis.unit),
                                formatQuantity(view.powerBand[1], axis.unit)),
                    fmt::format("Give the band in {}. The bins are {} apart.", axis.unit,
                                formatQuantity(axis.step, axis.unit)));
    }
    const std::vector<Shape> positions = signalsOf(result);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        if (firstChannel > 0 && positions[i][channelAxisOf(result)] < firstChannel)
            continue;
        SpectrumReport::Signal& signal = report.members.emplace_back(SpectrumReport::Signal{positions[i]});
        if (hasBand)
            signal.bandPower = powers[i];
        if (view.measuresDistortion)
            signal.distortion = measuredDistortion(result, positions[i], consoleProgress());
    }
    const auto problemOf = [](const SpectrumReport::Signal& signal) {
        return signal.distortion ? signal.distortion->problem() : "";
    };
    if (std::ranges::count(report.members, "", problemOf) == 0)
        throw Error(ErrorCode::BadData, "The distortion cannot be measured. " + problemOf(report.members.front()));
}

int runSpectrum(const Invocation& invocation) {
    const ViewSettings view = spectrumView(invocation);
    checkSpectrumUsage(invocation, view);
    const Scale scale = view.scale.value_or(Scale::Amplitude);

    ResultMaker maker;
    const auto measure = [&](Settings given, const std::string& path, Json& summary) {
        given.view = view;
        Settings settings = withReferenceFirst(given);
        const Index firstChannel = settings.source.channel == given.source.channel ? 0 : 1;
        // A project's plots would have their arrays fetched.
        SpectrumReport report{.view = std::exchange(settings.view, {})};
        const FoldRequest folding{.findsPeaks = view.peaks > 0 && !needsReference(scale)};
        const Result& result = report.result =
            withCentreFrequency(maker.make(settings, summary, folding), view.centreFrequency);
        report.options = {scale, !asksForEachSegment(result, view), true,
                          needsReference(scale) ? Average::Mean : view.average};
        if (view.decibels != DecibelReference::Unit)
            requireVolts(result);
        measureSignals(report, firstChannel);
        if (needsReference(scale))
            measureRelation(report, path, settings.shiftOutput, firstChannel);
        else
            measureLevels(report, path, settings.shiftOutput, maker.pipelineOf(result));
        report.addTo(summary);
        if (!invocation.json)
            report.print();
        return hasInvalidBins(result, settings) ? ExitInaccurate : ExitDone;
    };
    return forEachSource(invocation, measure, [&](const Json& summaries) {
        if (invocation.has("summary"))
            saveSpectrumSummary(invocation.option("summary"), summaries);
    });
}

} // namespace

Command spectrumCommand() {
    Command command{
        .name = "spectrum",
        .summary = "Measure levels, peaks, distortion and transfer functions",
        .operands = Operands::Sources,
        .settingGroups = {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device},
        .options = {{"output", "FILE", "Every bin, as .csv or .npy; {name} stands for each input's name", 'o'},
                    {"summary", "FILE.csv", "One row for each input: its strongest peak and its measurements"},
                    {"scale", settingField("scale").valueHint, "What a level means; a project's, or else amplitude"},
                    {"peaks", "COUNT", "How many of the strongest peaks to report; a project's number, or else 5"},
                    {"spectrogram", "", "Save each segment's levels instead of their average"}},
        .run = runSpectrum,
        .outputOptions = {"output", "summary"}};
    for (const char* name : spectrumViewOptions) {
        if (std::ranges::count(command.options, name, &CommandOption::name) == 0)
            command.options.push_back({name, settingField(name).valueHint, settingField(name).help});
    }
    return command;
}

} // namespace fftx
