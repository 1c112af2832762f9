#include "Commands.h"
#include "io/Load.h"
#include "io/Save.h"

namespace fftx {

Command convertCommand() {
    Command command{"convert", "Save the data as .npy, as it was read or generated", Operands::Source};
    // Generated data follows --axes and --precision.
    command.settingGroups = {SettingGroup::Source, SettingGroup::Transform};
    command.options = {{"output", "FILE.npy", "Where to save the samples", 'o'}};
    command.run = [](const Invocation& invocation) {
        if (!invocation.has("output"))
            throw Error(ErrorCode::Usage, "There is no output file.", "Add -o data.npy.");
        const Dataset data = Loader().load(invocation.settings, consoleProgress()).data;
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
