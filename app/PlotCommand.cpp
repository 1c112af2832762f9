#include "CommandFiles.h"
#include "Commands.h"
#include "EachSource.h"
#include "FigureOptions.h"
#include "LongWork.h"
#include "ProjectOptions.h"
#include "core/Text.h"
#include "documents/FigureProject.h"
#include "documents/Fingerprint.h"
#include "documents/PinnedResult.h"
#include "export/VideoFile.h"
#include "formats/FrameFiles.h"
#include "paint/AnimationPages.h"
#include "paint/BareSpectrum.h"
#include "paint/ShownLevels.h"
#include "pipeline/Overview.h"
#include "scene/PinnedTrace.h"
#include "state/Edits.h"
#include "theme/ColourMaps.h"

#include <fmt/format.h>

namespace fftx {
namespace {

Animation animationFromOptions(const Invocation& invocation) {
    return parseAnimation(invocation.option("animate"), parseIndex(invocation.option("frames", "50")));
}

void checkAnimationFiles(const Invocation& invocation) {
    const Index count = animationFromOptions(invocation).frames;
    if (isVideoPath(invocation.option("output"))) {
        requireFfmpeg();
        return;
    }
    for (const SourceAndOutput& source : sourcesOf(invocation)) {
        if (const FrameFiles files(source.output, count); !files.surplus().empty())
            throw Error(ErrorCode::Output,
                        fmt::format("A longer animation is already there, and '{}' to '{}' would be left on the end "
                                    "of this one.",
                                    files.surplus().front(), files.surplus().back()),
                        "Delete them, or choose another name.");
    }
}

void saveAnimation(const Invocation& invocation, Settings settings, const Figure& layout, const FigureStyle& style,
                   Pipeline& pipeline, const std::string& path, Json& summary) {
    const Animation animation = animationFromOptions(invocation);
    settings.device = layout.result.job.device;
    AnimationPages pages(settings, animation, layout, style);
    if (isVideoPath(path)) {
        LongWork work;
        const Progress progress = work.progress();
        const auto frameAt = [&](Index frame) {
            return renderDrawing(pages.page(frame, pipeline, progress).drawing(), style);
        };
        saveVideo(path, animation.frames, frameAt, progress);
        summary["frame_count"] = animation.frames;
        summary["frames_per_second"] = videoFramesPerSecond;
        return;
    }
    const FrameFiles files(path, animation.frames);
    const Progress progress = consoleProgress();
    for (Index frame = 0; frame < animation.frames; ++frame) {
        saveDrawing(files.pathOf(frame), pages.page(frame, pipeline, progress).drawing(), style);
        summary["frames"].push_back(numberedPath(path, frame));
    }
    files.finish();
}

Pin pinOfFile(const Settings& current, const std::string& path, int colour) {
    Pin pin{followedBy(current, path), nullptr, true, {}, colour};
    if (!current.source.path.empty() && current.source.path != "-")
        return pin;
    // What was typed about reading holds for this file too, which the window would not do.
    SourceSettings source = current.source;
    if (source.path.empty())
        source.shape.clear();
    source.generator = {};
    source.editedBins.clear();
    source.path = path;
    pin.follows = source == pin.settings.source;
    pin.settings.source = source;
    return pin;
}

/// Those of --pin, or else the project's, under the names that --label gives.
std::vector<Pin> pinsOf(const Invocation& invocation) {
    std::vector<Pin> pins = invocation.has("pin") ? std::vector<Pin>() : invocation.project.pins;
    for (const std::string& path : invocation.list("pin")) {
        if (!path.empty())
            pins.push_back(
                pinOfFile(invocation.settings, path, freeTraceColour(invocation.settings.view.traceColour, pins)));
    }
    const std::vector<std::string> labels = invocation.list("label");
    std::size_t traces = 1;
    for (Pin& pin : pins) {
        if (!pin.isVisible)
            continue;
        requireTrustInPin(pin, invocation);
        if (traces < labels.size())
            pin.name = labels[traces];
        ++traces;
    }
    if (labels.size() > traces)
        throw Error(
            ErrorCode::Usage,
            fmt::format("There are {} labels for {} {}.", labels.size(), traces, traces > 1 ? "traces" : "trace"),
            "The first --label names the main data, and the others each --pin in order.");
    return pins;
}

/// Unset if the figure needs the transform of every segment.
std::optional<FoldRequest> foldingFor(const Invocation& invocation, const ViewSettings& view) {
    const bool showsTime = std::ranges::count(view.plots, PlotKind::Magnitude) < std::ssize(view.plots);
    const bool needsEveryCell =
        invocation.has("bare") || isTiffPath(invocation.option("output")) || view.comparison == Comparison::Difference;
    if (invocation.has("animate") || !std::ranges::all_of(view.plots, isShownOfFolds) || view.terms > 0 ||
        (showsTime && needsEveryCell))
        return std::nullopt;
    return FoldRequest{.columns = showsTime ? overviewColumns : 0, .findsPeaks = view.peaks > 0};
}

/// Keeps a result that the project holds, unless its file follows settings that have changed since.
void computePin(Pin& pin, const Invocation& invocation, ResultMaker& maker) {
    if (const Settings followed = followedBy(invocation.settings, pin.settings.source.path);
        pin.follows && std::exchange(pin.settings, followed) != followed)
        pin.result.reset();
    if (pin.result || !pin.isVisible)
        return;
    const bool isSnapshot = !pin.follows && !invocation.has("pin");
    Settings settings = pin.settings;
    if (!isSnapshot)
        settings.device = invocation.settings.device;
    // An inverse transform's spectrum is its input.
    if (settings.transform.inverse || settings.transform.kind == Kind::C2R || settings.transform.length)
        settings.view.plots = {PlotKind::Input};
    if (std::ranges::count(invocation.settings.view.plots, PlotKind::Cost) > 0)
        settings.view.plots.push_back(PlotKind::Cost);
    std::optional<FoldRequest> folding = foldingFor(invocation, invocation.settings.view);
    if (folding)
        folding = FoldRequest{.findsPeaks = false};
    Json ignored;
    pin.result = std::make_shared<PinnedResult>(
        PinnedResult{.result = maker.make(settings, ignored, folding), .isRecomputed = isSnapshot});
}

void addPlotWarnings(const std::vector<std::string>& warnings, Json& summary) {
    printWarnings(warnings);
    for (const std::string& warning : warnings)
        summary["warnings"].push_back(warning);
}

int runPlot(const Invocation& invocation) {
    const std::string pattern = invocation.option("output");
    if (pattern.empty())
        throw Error(ErrorCode::Usage, "plot needs a file to write.", "Add -o figure.png, or .svg or .pdf.");
    const bool isBare = invocation.has("bare") || isTiffPath(pattern);
    const bool isTable = lowercase(pattern).ends_with(".csv");
    FigureStyle style = styleFromOptions(invocation);
    const bool isVideo = isVideoPath(pattern);
    if (isVideo && !invocation.has("animate"))
        throw Error(ErrorCode::Usage, "A GIF or an MP4 holds an animation.",
                    "Add --animate NAME=FROM:TO, or save a .png, .svg or .pdf.");
    if (isBare)
        checkBarePath(pattern);
    else if (isVideo)
        checkFigureStyle(style);
    else if (!isTable)
        checkFigureRequest(pattern, style);
    if (invocation.has("animate") ? isBare || isTable : invocation.has("frames"))
        throw Error(ErrorCode::Usage, "Frames need --animate, and are figures rather than bare spectra or tables.");
    colourTable(invocation.settings.view.colourMap);
    if (invocation.has("animate"))
        checkAnimationFiles(invocation);

    std::vector<Pin> pins = pinsOf(invocation);
    ResultMaker maker;
    std::vector<std::string> pinWarnings;
    for (Pin& pin : pins) {
        computePin(pin, invocation, maker);
        if (pin.isVisible && pin.result->isRecomputed && !pin.settings.source.path.empty())
            pinWarnings.push_back(recomputedPinWarning(pin.settings));
    }
    if (invocation.project.lacksPin && !invocation.has("pin"))
        pinWarnings.emplace_back("The figure's pinned result is not on this computer. Name its data with --pin FILE.");

    return forEachSource(invocation, [&](Settings settings, const std::string& path, Json& summary) {
        if (invocation.has("label"))
            settings.view.traceName = invocation.list("label").front();
        const Index modifiedMs = modificationTimeMs(settings.source.path);
        const Figure figure{maker.make(settings, summary, foldingFor(invocation, settings.view)),
                            tracesOf(settings, pins), settings.view, zoomOf(invocation.project), settings.figure};
        addPlotWarnings(pinWarnings, summary);
        const bool passes = figure.result.difference.isNull() ? !hasInvalidBins(figure.result, settings)
                                                              : maker.check(figure.result, summary);
        if (isBare) {
            const BareScale scale = saveBareSpectrum(path, figure);
            summary["unit"] = scale.unit;
            if (scale.range) {
                summary["black"] = scale.range->low;
                summary["white"] = scale.range->high;
            }
            if (!invocation.json)
                printLine("{}: {}", path, describeBareScale(scale));
        } else if (isTable) {
            saveShownCurves(path, figure);
        } else if (invocation.has("animate")) {
            saveAnimation(invocation, settings, figure, style, maker.pipelineOf(figure.result), path, summary);
        } else {
            if (canHoldProject(path) && !invocation.has("no-project")) {
                // Otherwise the window might open the figure's data on an excerpt.
                Settings drawn = settings;
                if (!drawn.source.path.empty() && elementCount(figure.result.job.data.shape()) > 1 << 20)
                    drawn.source.excerptLength = drawn.source.excerptLength.value_or(0);
                std::vector<Pin> stored = pins;
                for (Pin& pin : stored) {
                    if (pin.follows)
                        pin.settings = followedBy(drawn, pin.settings.source.path);
                }
                const FigureProjectText project =
                    figureProjectText(projectOf(drawn, figure.zoom, stored), path, modifiedMs);
                style.pngText[std::string(projectPngKeyword)] = project.text;
                addPlotWarnings(project.warnings, summary);
            }
            saveFigure(path, figure, style);
            summary["size"] = {style.size.width(), style.size.height()};
        }
        return passes ? ExitDone : ExitInaccurate;
    });
}

} // namespace

Command plotCommand() {
    Command command{
        .name = "plot",
        .summary = "Save figures of the spectrum",
        .operands = Operands::Sources,
        .settingGroups = {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device,
                          SettingGroup::View, SettingGroup::Figure},
        .options = {{"output", "FILE", "A .png, .svg, .pdf or .csv file; {name} stands for each input's name", 'o'},
                    {"pin", "FILE", "Other data to overlay or subtract, with the same settings; repeat for more", 0,
                     true},
                    {"label", "TEXT", "A name for the legend; repeat for the main data, then each pin", 0, true},
                    {"no-project", "", "Leave the settings out of a PNG"},
                    {"animate", "NAME=FROM:TO", "Sweep a parameter, into numbered frames or one .gif or .mp4"},
                    {"frames", "COUNT", "How many; 50 by default"},
                    {"bare", "", "One pixel per bin and no axes, as 16-bit .png or float .tif"}},
        .qtMode = QtMode::Offscreen,
        .run = runPlot};
    const auto styling = figureOptions();
    command.options.insert(command.options.begin() + 1, styling.begin(), styling.end());
    return command;
}

} // namespace fftx
