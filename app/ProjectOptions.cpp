#include "ProjectOptions.h"

#include "documents/FigureProject.h"
#include "documents/ProjectMigration.h"

#include <fmt/format.h>

namespace fftx {
namespace {

/// Control characters could make a terminal hide part of the code from the person who is to judge it.
std::string codeForReview(const std::string& title, const std::string& code) {
    std::string text = code.empty() ? "" : '\n' + title + ":\n";
    for (const char character : code) {
        const bool isPlain = (character >= ' ' && character <= '~') || character == '\n' || character == '\t';
        text += isPlain ? std::string(1, character) : fmt::format("\\x{:02x}", static_cast<unsigned char>(character));
    }
    return text;
}

void requireTrust(const TransformSettings& transform, const Invocation& invocation) {
    const auto fromFile = [&](const std::string& name, const std::string& code) {
        return invocation.isGiven(name) ? "" : codeForReview(name, code);
    };
    const std::string code = fromFile("pre", transform.pre) + fromFile("post", transform.post);
    if (!code.empty())
        throw Error(ErrorCode::Unsupported,
                    "The project holds custom device code, which has not been run." + code + '\n',
                    "If you understand it or trust its author, add --trust-code.");
}

Error missingFromFigure(const MissingSetting& missing, const Command& command, const std::string& figure) {
    const std::string value = !missing.changedPath.empty() ? missing.changedPath : missing.isFile ? "FILE" : "VALUE";
    const std::string flag = missing.name == "file" ? "" : "--" + missing.name + ' ';
    return {ErrorCode::BadData, describeMissing(missing),
            fmt::format("{}: fft-explorer {} {}{} --project {}",
                        missing.changedPath.empty() ? "Name it" : "To use it as it is, name it", command.name, flag,
                        value, figure)};
}

} // namespace

std::vector<CommandOption> projectOptions() {
    return {{"project", "FILE", "Start from the settings of a project, or of an exported PNG"},
            {"trust-code", "", "Run the custom device code in the project"}};
}

Settings settingsWithProject(const Command& command, Invocation& invocation) {
    const SettingTexts& given = invocation.given;
    std::vector<std::string>& operands = invocation.operands;
    std::string path = invocation.option("project");
    if (path.empty() && operands.size() == 1 && hasProjectEnding(operands.front()))
        path = invocation.options["project"] = std::exchange(operands, {}).front();
    if (path.empty())
        return settingsFromTexts(given);

    std::optional<Project> project = readProject(path);
    if (!project)
        throw Error(ErrorCode::BadData, fmt::format("'{}' holds no project.", path),
                    "Name a .fftx file, or a PNG that FFT Explorer exported.");
    const Settings own = settingsFromTexts(given);
    if (const std::string& data = operands.empty() ? own.source.path : operands.front();
        awaitsMigration(*project) && !data.empty())
        migrateWithData(*project, data);
    invocation.project = *project;
    Settings settings = project->settings;
    if (!invocation.has("trust-code"))
        requireTrust(settings.transform, invocation);

    // Other data takes the place of the project's own.
    const bool hasOwnData = !operands.empty() || !own.source.path.empty() || !own.source.generator.name.empty();
    for (const MissingSetting& missing : project->missing) {
        const SettingField& field = settingField(missing.name);
        const bool isGiven = missing.name == "file" ? hasOwnData : invocation.isGiven(missing.name);
        if (std::ranges::count(command.settingGroups, field.group) == 0)
            field.set(settings, "");
        else if (!isGiven)
            throw missingFromFigure(missing, command, path);
    }
    if (hasOwnData) {
        if (settings.source.path.empty() && own.source.generator.name.empty())
            settings.source.shape.clear();
        settings.source.path.clear();
        settings.source.generator = {};
        settings.source.editedBins.clear();
    }
    std::vector<Settings*> toRun{&settings};
    for (Pin& pin : invocation.project.pins) {
        if (!pin.result && !pin.follows)
            toRun.push_back(&pin.settings);
    }
    for (Settings* run : toRun) {
        if (!own.device.remote.empty()) // The project's devices are another computer's.
            run->device.device.clear();
        for (const auto& [name, text] : given) {
            // A pin keeps its settings, but the project's own hardware may be missing here.
            if (const SettingField& field = settingField(name); run == &settings || field.group == SettingGroup::Device)
                field.set(*run, text);
        }
    }
    if (operands.empty() && !settings.source.path.empty())
        operands.push_back(settings.source.path);
    return settings;
}

void requireTrustInPin(const Pin& pin, const Invocation& invocation) {
    if (pin.runsCode() && !invocation.has("trust-code"))
        requireTrust(pin.settings.transform, {});
}

} // namespace fftx
