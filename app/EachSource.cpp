#include "EachSource.h"

#include "ChosenArray.h"
#include "CommandFiles.h"
#include "LongWork.h"
#include "fold/FoldPlan.h"
#include "plan/Reference.h"
#include "scene/RelationPlans.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace fftx {
namespace {

/// Where the window shows why channels cannot be related, a command fails.
void requireRelatedPlots(const Result& result, const ViewSettings& view) {
    const Scene scene(result, view);
    for (const PlotKind kind : view.plots.empty() ? std::vector{PlotKind::Magnitude} : view.plots) {
        if (const std::string problem = scene.relatesChannels(kind) ? relationPlan(scene, kind).message : "";
            !problem.empty())
            throw Error(ErrorCode::Usage, problem);
    }
}

} // namespace

ComputedResult ResultMaker::computed(const Settings& settings, Json& summary) {
    const Job job = loadJob(settings, WorkingCopies::Spectrum, summary);
    Pipeline& pipeline = m_pipelines.suiting(job);
    if (job.device.backend == Backend::Auto)
        pipeline.tune(job, m_progress);
    return computeResult(pipeline, job, settings.view.plots, m_progress);
}

std::optional<ComputedResult> ResultMaker::folded(const Settings& settings, const FoldRequest& request, Json& summary) {
    Loader loader;
    const std::optional<Job> job =
        settings.prepare.segment != 0 ? loader.streamedJob(settings, m_progress) : std::nullopt;
    if (!job || !isWorthFolding(*job))
        return std::nullopt;
    LongWork work;
    ComputedResult result = computeFold(m_pipelines.suiting(*job), *job, request, work.progress());
    summary.update(nameChosenArray(loader.latestInfo(), settings.source));
    return result;
}

/// Gaps are bridged where the data fits in memory. Otherwise the segments that they touch are left out.
ComputedResult ResultMaker::foldedIfLong(Settings settings, const FoldRequest& request, Json& summary) {
    try {
        const std::optional<ComputedResult> result = folded(settings, request, summary);
        return result ? *result : computed(settings, summary);
    } catch (const NeedsResidentData&) {
        try {
            return computed(settings, summary);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::TooLarge || settings.source.gaps != GapRemedy::Auto)
                throw;
        }
    }
    settings.source.gaps = GapRemedy::Keep;
    return folded(settings, request, summary).value();
}

Result ResultMaker::make(const Settings& given, Json& summary, const std::optional<FoldRequest>& folding) {
    const bool isAboutLibrary = std::ranges::any_of(
        given.view.plots, [](PlotKind kind) { return kind == PlotKind::Error || kind == PlotKind::Cost; });
    const Settings settings = isAboutLibrary ? given : m_pipelines.settled(given);
    const auto [result, route] = folding ? foldedIfLong(settings, *folding, summary) : computed(settings, summary);
    printWarnings(route.warnings);
    if (needsReference(settings.view.scale.value_or(Scale::Raw)))
        requireRelatedPlots(result, settings.view);
    summary["shape"] = result.resolved.spec.inputShape();
    summary["device"] = route.device;
    summary["backend"] = nameOf(route.backend);
    summary["tuning"] = route.tuning;
    summary["warnings"] = route.warnings;
    return result;
}

bool ResultMaker::check(const Result& result, Json& summary) {
    const ErrorReport error = pipelineOf(result).check(result.job, m_progress);
    summary["error"] = {
        {"relative_l2", error.relativeL2}, {"max_abs", error.maxAbs}, {"limit", error.limit}, {"pass", error.pass}};
    summary["error"]["reference_is_wider"] = hasWiderReference(result.resolved.spec.precision);
    if (!error.pass)
        printWarnings({fmt::format("The relative error, {:.2g}, is outside its limit of {:.2g}.", error.relativeL2,
                                   error.limit)});
    return error.pass;
}

bool hasInvalidBins(const Result& result, const Settings& settings) {
    if (result.fold)
        return std::ranges::min(result.fold->segments) == 0 ||
               (result.fold->skippedSegments > 0 && settings.source.gaps == GapRemedy::Keep);
    std::vector<Slice> firstBins(result.output.rank());
    for (int axis : result.resolved.spec.axes)
        firstBins[axis].stop = 1;
    const Array bins = result.output.sliced(firstBins).copy(DType::Complex128);
    return !std::ranges::all_of(
        std::span(bins.data<std::complex<double>>(), bins.size()),
        [](std::complex<double> bin) { return std::isfinite(bin.real()) && std::isfinite(bin.imag()); });
}

int forEachSource(const Invocation& invocation, const SourceHandler& handle,
                  const std::function<void(const Json&)>& conclude) {
    const bool areMany = invocation.operands.size() > 1;
    int status = ExitDone;
    Json summaries = Json::array();
    for (const auto& [settings, output] : sourcesOf(invocation)) {
        Json summary = Json::object();
        if (!settings.source.path.empty())
            summary["file"] = settings.source.path;
        try {
            const int outcome = handle(settings, output, summary);
            status = status == ExitDone ? outcome : status;
            if (!output.empty())
                summary["output"] = output;
        } catch (const std::exception& error) {
            if (const auto* own = dynamic_cast<const Error*>(&error); own && own->code() == ErrorCode::Cancelled)
                throw;
            summary["failure"] = error.what();
            if (!areMany && conclude)
                conclude(Json::array({summary}));
            if (!areMany)
                throw;
            // Among the new outputs, an old one would pass for new.
            std::error_code ignored;
            const std::string stale =
                std::filesystem::exists(output, ignored) ? fmt::format(" '{}' is still the earlier file.", output) : "";
            printMessage(fmt::format("Error: {}: {}{}", settings.source.path, error.what(), stale));
            status = ExitFailed;
        }
        summaries.push_back(std::move(summary));
    }
    if (conclude)
        conclude(summaries);
    if (invocation.json)
        printJson(areMany ? Json{{"files", summaries}} : summaries.front());
    return status;
}

} // namespace fftx
