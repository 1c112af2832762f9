#include "ChosenArray.h"
#include "Commands.h"
#include "LongWork.h"
#include "core/Text.h"
#include "formats/Calibration.h"
#include "formats/Convert.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

namespace fftx {

namespace {

void refuseUnusedPreparation(const Invocation& invocation) {
    for (const auto& [name, text] : invocation.given) {
        if (settingField(name).group == SettingGroup::Prepare && !invocation.has("prepared"))
            throw Error(ErrorCode::Usage, "--" + name + " would play no part.", "Add --prepared.");
    }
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
        refuseUnusedPreparation(invocation);
        const Settings settings = invocation.settingsForRows();
        Conversion saved =
            convertToNpy(settings, invocation.has("prepared"), invocation.option("output"), LongWork().progress());
        std::ranges::copy(lostCentreWarnings(saved.info.axes), std::back_inserter(saved.warnings));
        const Json array = nameChosenArray(saved.info, settings.source);
        printWarnings(saved.warnings);
        if (invocation.json)
            printJson({{"shape", saved.shape}, {"dtype", nameOf(saved.dtype)}, {"warnings", saved.warnings}}, array);
        return ExitDone;
    };
    return command;
}

} // namespace fftx
