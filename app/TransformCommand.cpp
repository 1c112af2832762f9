#include "ChosenArray.h"
#include "Commands.h"
#include "DiagnosisReport.h"
#include "EmitProgram.h"
#include "core/Spec.h"
#include "core/Text.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/Measuring.h"
#include "plan/Reference.h"
#include "worker/WorkerPipeline.h"

#include <QIODevice>
#include <fmt/format.h>

namespace fftx {
namespace {

struct TransformOutcome {
    TransformSpec spec;
    RouteReport route;
    TimingReport timing;
    std::optional<FftwTimingReport> fftw;
    std::optional<ErrorReport> error;

    double speedUp(bool withTransfers) const {
        const double transfersMs = withTransfers ? timing.upload.medianMs + timing.download.medianMs : 0;
        return fftw.value().transform.medianMs / (timing.transform.medianMs + transfersMs);
    }
};

Json outcomeJson(const TransformOutcome& outcome) {
    const auto& [spec, route, timing, fftw, error] = outcome;
    const auto phases = [timing = timing](auto Duration::*member) {
        return Json{{"upload", timing.upload.*member},
                    {"transform", timing.transform.*member},
                    {"download", timing.download.*member}};
    };
    Json json{{"shape", spec.inputShape()},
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
                        {"speedup", outcome.speedUp(false)},
                        {"speedup_with_transfers", outcome.speedUp(true)}};
    if (error)
        json["error"] = {{"relative_l2", error->relativeL2},
                         {"max_abs", error->maxAbs},
                         {"limit", error->limit},
                         {"pass", error->pass},
                         {"reference_is_wider", hasWiderReference(spec.precision)},
                         {"fftw_relative_l2", error->fftwRelativeL2},
                         {"checked_transforms", error->checkedTransforms},
                         {"total_transforms", error->totalTransforms}};
    return json;
}

void printOutcome(const TransformOutcome& outcome) {
    const auto& [spec, route, timing, fftw, error] = outcome;
    const auto timeOf = [](const Duration& duration) {
        return fmt::format("{} (spread {}, {} runs)", formatMilliseconds(duration.medianMs),
                           formatMilliseconds(duration.spreadMs), duration.runs);
    };
    printLabelled("Job", fmt::format("{}: {} {}, {}, {} to {}", describeTransform(spec), nameOf(spec.direction),
                                     nameOf(spec.kind), nameOf(spec.precision), formatShape(spec.inputShape()),
                                     formatShape(spec.outputShape())));
    printLabelled("Device", fmt::format("{} on {}{}", displayName(route.backend), route.device,
                                        route.tuning.empty() ? "" : " (" + route.tuning + ")"));
    if (!route.tuningId.empty() && route.tuningId != nameOf(route.backend))
        printLabelled("Tuning", route.tuningId);
    printLabelled("Route", nameOf(route.route) + (route.reason.empty() ? "" : ". " + route.reason));
    printLabelled("Plan", formatMilliseconds(timing.planMs));
    if (timing.upload.runs > 0)
        printLabelled("Upload", timeOf(timing.upload));
    printLabelled("Transform", fmt::format("{}, {:.1f} GFLOPS", timeOf(timing.transform), timing.gflops));
    if (timing.download.runs > 0)
        printLabelled("Download", timeOf(timing.download));
    if (fftw && route.backend != Backend::Fftw)
        printLabelled("FFTW", fmt::format("{} ({}; threads: {}). Speed-up {:.2f}, or {:.2f} with transfers",
                                          formatMilliseconds(fftw->transform.medianMs), fftw->planner, fftw->threads,
                                          outcome.speedUp(false), outcome.speedUp(true)));
    if (error)
        printLabelled("Error", fmt::format("{}: relative L2 {:.2e} (limit {:.2e}, FFTW's own {:.2e}), largest {:.2e}",
                                           error->pass ? "pass" : "FAIL", error->relativeL2, error->limit,
                                           error->fftwRelativeL2, error->maxAbs));
    if (error && !hasWiderReference(spec.precision))
        printLabelled("Reference", std::string(narrowReferenceNote));
}

int transformSource(const Invocation& invocation) {
    if (invocation.has("emit"))
        return emitProgram(invocation);
    const std::string output = invocation.option("output");
    if (invocation.has("output") && !lowercase(output).ends_with(".npy"))
        throw Error(ErrorCode::Usage, "The output is a NumPy array.", "Give it a name that ends in .npy.");
    const Progress progress = consoleProgress();
    Json chosen = Json::object();
    const Job job = loadJob(invocation.settingsForRows(), WorkingCopies::Transform, chosen);
    resolveJob(job); // Reports wrong usage before a worker starts.
    const auto pipeline = makeWorkerPipeline();
    std::vector wanted{Measure::Tuning, Measure::Route, Measure::Timing, Measure::Profile};
    if (!invocation.has("no-check"))
        wanted.insert(wanted.end(), {Measure::Error, Measure::FftwTiming});
    Measurements taken;
    measureJob(*pipeline, job, wanted, taken, progress);
    const RouteReport route = taken.route.value_or(RouteReport());
    TransformOutcome outcome{resolveJob(job, route.precision == Precision::Double).spec, route,
                             taken.timing.value_or(TimingReport()), taken.fftwTiming, taken.error};
    const Array result = invocation.has("output") ? pipeline->fetch(job, Stage::Output, progress) : Array();
    if (outcome.error && outcome.error->checkedTransforms < outcome.error->totalTransforms)
        outcome.route.warnings.push_back(fmt::format("The error covers the first {} of {} transforms.",
                                                     outcome.error->checkedTransforms, outcome.error->totalTransforms));
    if (invocation.has("kernel-source")) {
        const std::string source = pipeline->kernelSource(job, progress);
        writeAtomically(invocation.option("kernel-source"),
                        [&](QIODevice& file) { file.write(source.data(), std::ssize(source)); });
    }
    if (!result.isNull())
        saveNpy(output, invocation.settings.shiftOutput ? shiftedOutput(result, outcome.spec) : result);

    printWarnings(outcome.route.warnings);
    const Diagnosis diagnosis = diagnose(outcome.spec, route, outcome.timing, taken.profile.value());
    if (invocation.json) {
        Json json = outcomeJson(outcome);
        json.update(diagnosisJson(diagnosis));
        printJson(json, chosen);
    } else {
        printOutcome(outcome);
        printDiagnosis(diagnosis);
    }
    return outcome.route.hasNonFiniteInput || (outcome.error && !outcome.error->pass) ? ExitInaccurate : ExitDone;
}

} // namespace

Command transformCommand() {
    return {
        .name = "transform",
        .summary = "Run the raw FFT, with its timing and error",
        .operands = Operands::Source,
        .settingGroups = {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device},
        .options = {{"output", "FILE.npy", "Save the array that NumPy would return", 'o'},
                    {"emit", "cpp|clfft|python", "Print a whole program that repeats the transform; -o saves it"},
                    {"no-check", "", "Skip the comparison with FFTW"},
                    {"kernel-source", "FILE", "Save the OpenCL source that the library generated"}},
        .run = transformSource,
        .outputOptions = {"output", "kernel-source"}};
}

} // namespace fftx
