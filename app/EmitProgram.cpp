#include "EmitProgram.h"

#include "ChosenArray.h"
#include "core/Names.h"
#include "core/Text.h"
#include "documents/CopyAs.h"
#include "formats/Paths.h"
#include "formats/Save.h"
#include "pipeline/DeviceDemands.h"
#include "worker/WorkerPipeline.h"

#include <QIODevice>

namespace fftx {
namespace {

enum class ProgramLanguage { Cpp, ClFft, Python };
constexpr auto enumNames(ProgramLanguage) {
    return nameList("cpp", "clfft", "python");
}

std::string pythonProgram(Settings settings, const Result& result) {
    // The script may be run from any folder.
    for (std::string* path : pathsIn(settings))
        *path = absolutePathOf(*path);
    // Only the transform is repeated, whatever a project shows of it.
    settings.view = {};
    return numpyScript(settings, result, programForCopies());
}

} // namespace

int emitProgram(const Invocation& invocation) {
    const auto language = parseName<ProgramLanguage>(invocation.option("emit"));
    const Settings settings = invocation.settingsForRows();
    if (lowercase(invocation.option("output")).ends_with(".npy") || invocation.has("kernel-source"))
        throw Error(ErrorCode::Usage, "--emit runs no transform, so there is no spectrum or kernel to save.",
                    "Let -o name the program, or leave out --emit.");
    if (language == ProgramLanguage::Python && settings.source.path == "-")
        throw Error(ErrorCode::Usage, "A script could not read the standard input again.",
                    "Save the data first, with: fft-explorer convert");
    Json chosen = Json::object();
    Job job = loadJob(settings, WorkingCopies::Transform, chosen);
    const ResolvedJob resolved = resolveJob(job);
    givenTuning(job.device); // In the program, a tuning would override what contradicts it.
    if (language == ProgramLanguage::Cpp && job.device.backend == Backend::Auto)
        job.device.tuning = makeWorkerPipeline()->tune(job, consoleProgress()).tuningId;
    const std::string program = language == ProgramLanguage::Cpp     ? libraryProgram(job, resolved)
                                : language == ProgramLanguage::ClFft ? clFftProgram(job, resolved)
                                                                     : pythonProgram(settings, {job, resolved});
    if (invocation.has("output"))
        writeAtomically(invocation.option("output"),
                        [&](QIODevice& file) { file.write(program.data(), std::ssize(program)); });
    printWarnings(resolved.warnings);
    if (invocation.json)
        printJson({{"language", nameOf(language)}, {"program", program}, {"warnings", resolved.warnings}}, chosen);
    else if (!invocation.has("output"))
        printText(program);
    return ExitDone;
}

} // namespace fftx
