#include "pipeline/TransformReport.h"

#include "core/Names.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "pipeline/DiagnosisTexts.h"
#include "pipeline/Measuring.h"
#include "plan/Reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace fftx {
namespace {

double speedUpOf(const TransformReport& report, bool withTransfers) {
    const TimingReport& timing = report.diagnosis.timing;
    const double transfersMs = withTransfers ? timing.upload.medianMs + timing.download.medianMs : 0;
    return report.fftw.value().transform.medianMs / (timing.transform.medianMs + transfersMs);
}

ReportJson diagnosisJson(const Diagnosis& diagnosis) {
    const auto orNull = [](const std::optional<double>& value) { return value ? ReportJson(*value) : ReportJson(); };
    ReportJson json{{"kernels", ReportJson::array()},
                    {"bandwidth_gbs", diagnosis.bandwidthGbs},
                    {"copies", orNull(diagnosis.copies())},
                    {"copy_ms", orNull(diagnosis.copyMs)},
                    {"floor", nullptr},
                    {"memory", ReportJson::object()},
                    {"conclusion", conclusionOf(diagnosis)}};
    for (const Launch& launch : diagnosis.profile.launches)
        json["kernels"].push_back({{"name", launch.name},
                                   {"ms", launch.ms},
                                   {"count", launch.count},
                                   {"global_size", launch.globalSize},
                                   {"local_size", launch.localSize},
                                   {"role", nameOf(launch.role)},
                                   {"step", launch.step}});
    if (diagnosis.floor)
        json["floor"] = {{"passes", diagnosis.floor->passes}, {"ms", diagnosis.floor->ms}};
    for (const MemoryPart& part : partsOf(diagnosis.profile.memory))
        json["memory"][part.key + "_bytes"] = part.bytes;
    return json;
}

void addLaunchRows(ReportRows& rows, const Diagnosis& diagnosis) {
    std::size_t titleWidth = 0;
    for (const Launch& launch : diagnosis.profile.launches)
        titleWidth = std::max(titleWidth, launchTitle(launch).size());
    rows.emplace_back("Kernels", describeLaunchSum(diagnosis));
    for (const Launch& launch : diagnosis.profile.launches) {
        const std::string row =
            fmt::format("{:<{}}  {:>8} {:>4.0f}%  {}{}", launchTitle(launch), titleWidth, formatMilliseconds(launch.ms),
                        launch.ms > 0 ? 100 * launch.ms / diagnosis.launchesMs : 0, describeWorkSize(launch),
                        launch.role == LaunchRole::Helper ? " (" + launch.step + ")" : "");
        rows.emplace_back("", std::string(trimmed(row)));
    }
}

void addDiagnosisRows(ReportRows& rows, const Diagnosis& diagnosis) {
    const auto bytes = [](Index count) { return formatBytes(static_cast<double>(count)); };
    std::vector<std::string> parts;
    for (const MemoryPart& part : partsOf(diagnosis.profile.memory)) {
        if (part.bytes > 0)
            parts.push_back(part.title + " " + bytes(part.bytes));
    }
    rows.emplace_back("Memory",
                      fmt::format("{}{}: {}", bytes(diagnosis.profile.memory.total()),
                                  diagnosis.profile.pieces > 1 ? " for each piece" : "", fmt::join(parts, ", ")));
    std::string bandwidth = formatFigure(diagnosis.bandwidthGbs, 3) + " GB/s of input and output";
    if (diagnosis.areCopiesAGuide())
        bandwidth +=
            fmt::format("; the time of {} device copies, at {} each", formatFigure(diagnosis.copies().value(), 2),
                        formatMilliseconds(diagnosis.copyMs.value()));
    rows.emplace_back("Bandwidth", bandwidth);
    if (diagnosis.launchCount == 0)
        return;
    if (diagnosis.floor)
        rows.emplace_back("Floor", fmt::format("{} for {} over memory", formatMilliseconds(diagnosis.floor->ms),
                                               describePasses(*diagnosis.floor)));
    addLaunchRows(rows, diagnosis);
    rows.emplace_back("Why", conclusionOf(diagnosis));
}

} // namespace

TransformReport measureTransform(Pipeline& pipeline, const Job& job, bool comparesWithFftw, const Progress& progress) {
    std::vector wanted{Measure::Tuning, Measure::Route, Measure::Timing, Measure::Profile};
    if (comparesWithFftw)
        wanted.insert(wanted.end(), {Measure::Error, Measure::FftwTiming});
    Measurements taken;
    measureJob(pipeline, job, wanted, taken, progress);
    RouteReport& route = taken.route.value();
    if (taken.error && taken.error->checkedTransforms < taken.error->totalTransforms)
        route.warnings.push_back(fmt::format("The error covers the first {} of {} transforms.",
                                             taken.error->checkedTransforms, taken.error->totalTransforms));
    const TransformSpec spec = resolveJob(job, route.precision == Precision::Double).spec;
    return {spec, diagnose(spec, route, taken.timing.value(), taken.profile.value()), taken.fftwTiming, taken.error};
}

ReportJson reportJson(const TransformReport& report) {
    const auto& [spec, diagnosis, fftw, error] = report;
    const RouteReport& route = diagnosis.route;
    const TimingReport& timing = diagnosis.timing;
    const auto phases = [&](auto Duration::*member) {
        return ReportJson{{"upload", timing.upload.*member},
                          {"transform", timing.transform.*member},
                          {"download", timing.download.*member}};
    };
    ReportJson json{{"shape", spec.inputShape()},
                    {"output_shape", spec.outputShape()},
                    {"axes", spec.axes},
                    {"type", nameOf(spec.kind)},
                    {"direction", nameOf(spec.direction)},
                    {"precision", nameOf(spec.precision)},
                    {"device", route.device},
                    {"backend", nameOf(route.backend)},
                    {"tuning", route.tuning},
                    {"tuning_id", route.tuningId},
                    {"route", nameOf(route.route)},
                    {"route_reason", route.reason},
                    {"steps", route.steps},
                    {"callbacks", route.usesCallbacks},
                    {"memory_bytes", route.memoryBytes},
                    {"time_ms", phases(&Duration::medianMs)},
                    {"spread_ms", phases(&Duration::spreadMs)},
                    {"runs", phases(&Duration::runs)},
                    {"gflops", timing.gflops},
                    {"fftw", nullptr},
                    {"error", nullptr},
                    {"warnings", route.warnings}};
    json["time_ms"]["plan"] = timing.planMs;
    json["time_ms"]["copy"] = timing.copy.medianMs;
    if (fftw)
        json["fftw"] = {{"transform_ms", fftw->transform.medianMs},
                        {"threads", fftw->threads},
                        {"planner", fftw->planner},
                        {"speedup", speedUpOf(report, false)},
                        {"speedup_with_transfers", speedUpOf(report, true)}};
    if (error)
        json["error"] = {{"relative_l2", error->relativeL2},
                         {"max_abs", error->maxAbs},
                         {"limit", error->limit},
                         {"pass", error->pass},
                         {"reference_is_wider", hasWiderReference(spec.precision)},
                         {"fftw_relative_l2", error->fftwRelativeL2},
                         {"checked_transforms", error->checkedTransforms},
                         {"total_transforms", error->totalTransforms}};
    json.update(diagnosisJson(diagnosis));
    return json;
}

ReportRows reportRows(const TransformReport& report) {
    const auto& [spec, diagnosis, fftw, error] = report;
    const RouteReport& route = diagnosis.route;
    const TimingReport& timing = diagnosis.timing;
    const auto timeOf = [](const Duration& duration) {
        return fmt::format("{} (spread {}, {} runs)", formatMilliseconds(duration.medianMs),
                           formatMilliseconds(duration.spreadMs), duration.runs);
    };
    ReportRows rows;
    rows.emplace_back("Job", fmt::format("{}: {} {}, {}, {} to {}", describeTransform(spec), nameOf(spec.direction),
                                         nameOf(spec.kind), nameOf(spec.precision), formatShape(spec.inputShape()),
                                         formatShape(spec.outputShape())));
    rows.emplace_back("Device", fmt::format("{} on {}{}", displayName(route.backend), route.device,
                                            route.tuning.empty() ? "" : " (" + route.tuning + ")"));
    if (!route.tuningId.empty() && route.tuningId != nameOf(route.backend))
        rows.emplace_back("Tuning", route.tuningId);
    rows.emplace_back("Route", nameOf(route.route) + (route.reason.empty() ? "" : ". " + route.reason));
    rows.emplace_back("Plan", formatMilliseconds(timing.planMs));
    if (timing.upload.runs > 0)
        rows.emplace_back("Upload", timeOf(timing.upload));
    rows.emplace_back("Transform", fmt::format("{}, {:.1f} GFLOPS", timeOf(timing.transform), timing.gflops));
    if (timing.download.runs > 0)
        rows.emplace_back("Download", timeOf(timing.download));
    if (fftw && route.backend != Backend::Fftw)
        rows.emplace_back("FFTW", fmt::format("{} ({}; threads: {}). Speed-up {:.2f}, or {:.2f} with transfers",
                                              formatMilliseconds(fftw->transform.medianMs), fftw->planner,
                                              fftw->threads, speedUpOf(report, false), speedUpOf(report, true)));
    if (error)
        rows.emplace_back("Error",
                          fmt::format("{}: relative L2 {:.2e} (limit {:.2e}, FFTW's own {:.2e}), largest {:.2e}",
                                      error->pass ? "pass" : "FAIL", error->relativeL2, error->limit,
                                      error->fftwRelativeL2, error->maxAbs));
    if (error && !hasWiderReference(spec.precision))
        rows.emplace_back("Reference", std::string(narrowReferenceNote));
    addDiagnosisRows(rows, diagnosis);
    return rows;
}

} // namespace fftx
