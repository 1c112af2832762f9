#pragma once

#include "Console.h"
#include "documents/Project.h"
#include "settings/SettingFields.h"

namespace fftx {

enum ExitStatus { ExitDone = 0, ExitFailed = 1, ExitUsage = 2, ExitInaccurate = 3 };

/// An option of one command, beyond the settings.
struct CommandOption {
    /// "output" gives --output.
    std::string name;
    /// Empty for a switch.
    std::string valueHint;
    std::string help;
    char letter = 0;
    bool isRepeated = false;
};

/// A parsed command line.
struct Invocation {
    /// With `source.path` set to the first file.
    Settings settings;
    /// The settings that were typed, apart from those of a project.
    SettingTexts given;
    std::vector<std::string> operands;
    /// The command's own options that were given, by name; a switch has the text "true".
    std::map<std::string, std::string> options;
    /// Those that may be repeated are here instead, with their texts in order.
    std::map<std::string, std::vector<std::string>> lists;
    bool json = false;
    /// The project that the settings started from.
    Project project;

    bool isGiven(const std::string& setting) const {
        return std::ranges::count(given, setting, &SettingTexts::value_type::first) > 0;
    }
    /// For commands that hand on the rows themselves: gaps stay, unless a remedy was named.
    Settings settingsForRows() const {
        Settings rows = settings;
        if (rows.source.gaps == GapRemedy::Auto && !isGiven("gaps"))
            rows.source.gaps = GapRemedy::Keep;
        return rows;
    }
    bool has(const std::string& name) const { return options.contains(name) || lists.contains(name); }
    std::string option(const std::string& name, const std::string& fallback = {}) const {
        return options.contains(name) ? options.at(name) : fallback;
    }
    std::vector<std::string> list(const std::string& name) const {
        return lists.contains(name) ? lists.at(name) : std::vector<std::string>();
    }
};

enum class Operands {
    None,
    /// Any number of files, or none.
    OptionalFiles,
    /// One file, or --generate.
    Source,
    /// Any number of files, or --generate.
    Sources,
    /// At most one word, which is not a file.
    Word,
    /// Two files of results.
    OldAndNew,
};

/// Which application object main() makes first. Offscreen draws figures with no display.
enum class QtMode { Core, Offscreen, Display };

struct Command {
    /// One word or two, or empty for the window.
    std::string name;
    std::string summary;
    Operands operands = Operands::None;
    std::vector<SettingGroup> settingGroups;
    std::vector<CommandOption> options;
    QtMode qtMode = QtMode::Core;
    /// Returns the exit status. main() reports an Error that it throws.
    std::function<int(const Invocation&)> run;
    /// The options that name a file to write. Any other that takes a FILE is an input, which no output may replace.
    std::vector<std::string> outputOptions{"output"};
};

} // namespace fftx
