#include "ChosenArray.h"

#include "core/Text.h"

#include <filesystem>

namespace fftx {

Json nameChosenArray(const SourceInfo& info, const SourceSettings& settings) {
    const std::string file = std::filesystem::path(settings.path).filename().string();
    if (info.variables.size() > 1 && settings.variable != info.variable)
        printNote(fmt::format(R"(Took "{}" ({}) of the {} arrays in "{}". info lists them, and --variable chooses.)",
                              info.variable, formatShape(info.shape), info.variables.size(), file));
    for (const std::string& assumption : info.assumptions)
        printNote(assumption);
    return info.variable.empty() ? Json::object() : Json{{"variable", info.variable}};
}

Job loadJob(const Settings& settings, WorkingCopies copies, Json& summary) {
    Loader loader(copies);
    Job job = loader.job(settings, consoleProgress());
    summary.update(nameChosenArray(loader.latestInfo(), settings.source));
    return job;
}

} // namespace fftx
