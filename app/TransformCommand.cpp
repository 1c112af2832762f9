#include "ChosenArray.h"
#include "Commands.h"
#include "EmitProgram.h"
#include "core/Text.h"
#include "formats/Load.h"
#include "formats/Save.h"
#include "pipeline/TransformReport.h"
#include "worker/WorkerPipeline.h"

#include <QIODevice>

namespace fftx {
namespace {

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
    const TransformReport report = measureTransform(*pipeline, job, !invocation.has("no-check"), progress);
    const Array result = invocation.has("output") ? pipeline->fetch(job, Stage::Output, progress) : Array();
    if (invocation.has("kernel-source")) {
        const std::string source = pipeline->kernelSource(job, progress);
        writeAtomically(invocation.option("kernel-source"),
                        [&](QIODevice& file) { file.write(source.data(), std::ssize(source)); });
    }
    if (!result.isNull())
        saveNpy(output, invocation.settings.shiftOutput ? shiftedOutput(result, report.spec) : result);

    const RouteReport& route = report.diagnosis.route;
    printWarnings(route.warnings);
    if (invocation.json) {
        printJson(reportJson(report), chosen);
    } else {
        for (const auto& [label, text] : reportRows(report))
            printLabelled(label, text);
    }
    return route.hasNonFiniteInput || (report.error && !report.error->pass) ? ExitInaccurate : ExitDone;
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
