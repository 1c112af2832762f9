#include "ChosenArray.h"
#include "Commands.h"
#include "LongWork.h"
#include "UntimedPipelines.h"
#include "core/Text.h"
#include "filter/Kernels.h"
#include "formats/FilterRun.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// A project may hold settings for other operations; the command line may not.
void refuseUnusedSettings(const FilterSettings& settings, const Invocation& invocation) {
    const SettingTexts used = settingsToTexts({.filter = settingsInUse(settings)});
    for (const auto& set : settingsToTexts({.filter = settings})) {
        if (std::ranges::count(used, set) > 0 || !invocation.isGiven(set.first))
            continue;
        const bool isBoundary = set.first == "boundary";
        throw Error(ErrorCode::Usage,
                    fmt::format("--{}{} plays no part in the operation '{}'.", set.first,
                                isBoundary ? ' ' + set.second : "", nameOf(operationOf(settings))),
                    isBoundary
                        ? "A mask or a deconvolution takes extend or wrap, and a convolution zero, clamp or wrap."
                        : "Leave it out, or see --help.");
    }
    if (!settings.phasePath.empty() && !settings.phaseGenerator.name.empty())
        throw Error(ErrorCode::Usage, "Both --phase-from and --phase-generate were given.", "Use one of them.");
    if (settings == FilterSettings{})
        throw Error(ErrorCode::Usage, "No filter was given.", "Use --lowpass, --kernel or another from --help.");
}

/// What was typed is meant for this filter, in the data's new calibration. What a project adds is not.
Settings withProjectFitted(Settings settings, const Invocation& invocation, const SourceInfo& info, const Job& job) {
    const Settings& stored = invocation.project.settings;
    if (stored.source.path == settings.source.path && stored.source.generator == settings.source.generator) {
        settings.filter = stored.filter;
        keepMaskOnItsBins(settings, stored.source, info, job);
    }
    if (!invocation.settings.filter.isPrepared)
        settings.prepare = {.slice = settings.prepare.slice};
    for (const auto& [name, text] : invocation.given) {
        if (const SettingField& field = settingField(name);
            field.group == SettingGroup::Prepare || field.group == SettingGroup::Filter)
            field.set(settings, text);
    }
    settings.filter.isPrepared = true;
    return settings;
}

Json filterJson(const FilterRun& run) {
    const auto& [job, report, streaming] = run;
    const FilterGeometry geometry = filterGeometry(job);
    Json json{{"shape", geometry.resolved.spec.shape},
              {"operation", nameOf(operationOf(job.settings))},
              {"precision", nameOf(report.precision)},
              {"device", report.device},
              {"backend", nameOf(report.backend)},
              {"frequency_unit", geometry.frequencyUnit},
              {"warnings", report.warnings}};
    if (const auto& kept = report.kept)
        json["kept"] = {{"coefficients", kept->kept},
                        {"total", kept->total},
                        {"energy", kept->energy},
                        {"relative_l2", kept->error}};
    if (hasBoundary(operationOf(job.settings)))
        json["boundary"] = nameOf(boundaryOf(job.settings));
    if (streaming)
        json["block_length"] = streaming->cutting.blockLength;
    if (streaming && streaming->resolution)
        json["resolution"] = *streaming->resolution;
    if (slidesKernel(operationOf(job.settings)))
        json["method"] = nameOf(job.settings.method);
    if (operationOf(job.settings) == FilterOperation::Deconvolve)
        json["noise_ratio"] = job.settings.noiseRatio.value_or(defaultNoiseRatio);
    if (!report.kernelShape.empty())
        json["kernel"] = {{"shape", report.kernelShape}, {"separable", report.kernelIsSeparable}};
    for (const MethodTime& entry : report.times)
        json["methods"][nameOf(entry.method)] = !entry.obstacle.empty() ? Json{{"skipped", entry.obstacle}}
                                                                        : Json{{"time_ms", entry.time.medianMs},
                                                                               {"spread_ms", entry.time.spreadMs},
                                                                               {"runs", entry.time.runs},
                                                                               {"relative_l2", entry.gap}};
    return json;
}

void printFilterRun(const FilterRun& run) {
    const auto& [job, report, streaming] = run;
    const FilterGeometry geometry = filterGeometry(job);
    printLabelled("Filter", fmt::format("{} on {}, {}", nameOf(operationOf(job.settings)),
                                        formatShape(geometry.resolved.spec.shape), nameOf(report.precision)));
    printLabelled("Device", fmt::format("{} on {}", displayName(report.backend), report.device));
    if (streaming)
        printLabelled("Streamed", streamingInWords(*streaming, geometry.frequencyUnit));
    if (const auto& kept = report.kept)
        printLabelled("Kept", describeKeptShare(*kept));
    const std::string how = slidesKernel(operationOf(job.settings))
                                ? "by " + nameOf(job.settings.method)
                                : fmt::format("noise ratio {:g}", job.settings.noiseRatio.value_or(defaultNoiseRatio));
    if (!report.kernelShape.empty())
        printLabelled("Kernel",
                      fmt::format("{}, {}separable; {} boundary; {}", formatShape(report.kernelShape),
                                  report.kernelIsSeparable ? "" : "not ", nameOf(boundaryOf(job.settings)), how));
    for (const MethodTime& entry : report.times)
        printLabelled(nameOf(entry.method),
                      !entry.obstacle.empty()
                          ? entry.obstacle
                          : fmt::format("{} (spread {}, {} runs), {:.1e} from the FFT's result",
                                        formatMilliseconds(entry.time.medianMs),
                                        formatMilliseconds(entry.time.spreadMs), entry.time.runs, entry.gap));
}

int filterSource(const Invocation& invocation) {
    Settings settings = invocation.settings;
    refuseUnusedSettings(settings.filter, invocation);
    if (settings.source.channel.empty())
        settings.source.channel = "all";
    UntimedPipelines pipelines;
    if (!invocation.has("compare"))
        settings = pipelines.settled(settings);
    std::optional<Json> array;
    const auto fitted = [&](const SourceInfo& info, const Job& loaded) {
        if (!array)
            array = nameChosenArray(info, settings.source);
        return withProjectFitted(settings, invocation, info, loaded);
    };
    const FilterRun run = runFilter({settings, invocation.option("output"), invocation.has("compare"), fitted},
                                    pipelines.suiting({.transform = settings.transform, .device = settings.device}),
                                    LongWork().progress());

    printWarnings(run.report.warnings);
    if (invocation.json)
        printJson(filterJson(run), array.value_or(Json::object()));
    else
        printFilterRun(run);
    return run.report.hasNonFiniteInput ? ExitInaccurate : ExitDone;
}

} // namespace

Command filterCommand() {
    using enum SettingGroup;
    return {.name = "filter",
            .summary =
                "Mask the spectrum, convolve, correlate or deconvolve; each colour channel is filtered by itself",
            .operands = Operands::Source,
            .settingGroups = {Source, Prepare, Transform, Device, Filter},
            .options = {{"output", "FILE", "Save the result as .npy, .csv, .png, .jpg, .tif, .wav or .flac", 'o'},
                        {"compare", "", "Time all three methods of convolution, and compare their results"}},
            .run = filterSource};
}

} // namespace fftx
