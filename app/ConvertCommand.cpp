#include "Commands.h"
#include "io/Load.h"
#include "io/Save.h"
#include "pipeline/Pipeline.h"

namespace fftx {

namespace {

Dataset dataToConvert(const Invocation& invocation) {
    const Settings settings = invocation.settingsForRows();
    if (invocation.has("prepared")) {
        Job job = Loader(WorkingCopies::Spectrum).job(settings, consoleProgress());
        job.device = {.backend = Backend::Fftw};
        job.transform.pre = job.transform.post = {};
        return {.values = makeLocalPipeline()->fetch(job, Stage::Input), .warnings = job.data.warnings};
    }
    for (const auto& [name, text] : invocation.given) {
        if (settingField(name).group == SettingGroup::Prepare)
            throw Error(ErrorCode::Usage, "--" + name + " would play no part.", "Add --prepared.");
    }
    return Loader().load(settings, consoleProgress()).data;
}

} // namespace

Command convertCommand() {
    Command command{"convert", "Save the data as .npy, as it was read or generated", Operands::Source};
    // Generated data follows --axes and --precision.
    command.settingGroups = {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform};
    command.options = {{"output", "FILE.npy", "Where to save the samples", 'o'},
                       {"prepared", "", "Save what would be transformed, after the preparation"}};
    command.run = [](const Invocation& invocation) {
        if (!invocation.has("output"))
            throw Error(ErrorCode::Usage, "There is no output file.", "Add -o data.npy.");
        const Dataset data = dataToConvert(invocation);
        printWarnings(data.warnings);
        saveNpy(invocation.option("output"), data.values);
        if (invocation.json)
            printJson(
                {{"shape", data.values.shape()}, {"dtype", nameOf(data.values.dtype())}, {"warnings", data.warnings}});
        return ExitDone;
    };
    return command;
}

} // namespace fftx
