#include "ChosenArray.h"
#include "Commands.h"
#include "core/Text.h"
#include "formats/Save.h"
#include "pipeline/Pipeline.h"

#include <filesystem>

namespace fftx {

namespace {

Dataset dataToConvert(const Invocation& invocation, Json& array) {
    const Settings settings = invocation.settingsForRows();
    if (invocation.has("prepared")) {
        Job job = loadJob(settings, WorkingCopies::Spectrum, array);
        job.device = {.backend = Backend::Fftw};
        job.transform.pre = job.transform.post = {};
        return {.values = makeLocalPipeline()->fetch(job, Stage::Input), .warnings = job.data.warnings};
    }
    for (const auto& [name, text] : invocation.given) {
        if (settingField(name).group == SettingGroup::Prepare)
            throw Error(ErrorCode::Usage, "--" + name + " would play no part.", "Add --prepared.");
    }
    LoadedSource loaded = Loader().load(settings, consoleProgress());
    array = nameChosenArray(loaded.info, settings.source);
    return std::move(loaded.data);
}

/// NumPy's bytes under the name of another format would open nowhere.
void refuseEndingOfOtherFormat(const std::string& output) {
    const std::string pattern = "*" + lowercase(std::filesystem::path(output).extension().string());
    for (const FileFilter& format : readableFormats()) {
        if (format.name != "npy" && pattern != "*.dat" && pattern != "*.bin" &&
            std::ranges::count(split(format.patterns, ' '), pattern) > 0)
            throw Error(ErrorCode::Usage, "The output is a NumPy array.", "Give it a name that ends in .npy.");
    }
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
        refuseEndingOfOtherFormat(invocation.option("output"));
        Json array = Json::object();
        const Dataset data = dataToConvert(invocation, array);
        printWarnings(data.warnings);
        saveNpy(invocation.option("output"), data.values);
        if (invocation.json)
            printJson(
                {{"shape", data.values.shape()}, {"dtype", nameOf(data.values.dtype())}, {"warnings", data.warnings}},
                array);
        return ExitDone;
    };
    return command;
}

} // namespace fftx
