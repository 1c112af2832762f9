#include "documents/CopyAs.h"
#include "formats/Paths.h"
#include "jobs/FilterJob.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QStandardPaths>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {

std::string programForCopies() {
    const QString name = "fft-explorer";
    const QString beside = QCoreApplication::applicationDirPath() + '/' + name;
    const QString found = QFileInfo(QStandardPaths::findExecutable(name)).canonicalFilePath();
    return (found == beside ? name : beside).toStdString();
}

std::string quotedCommandLine(const std::string& program, const std::string& command,
                              const std::vector<std::string>& arguments, const std::string& output) {
    std::string line = shellQuoted(program) + ' ' + command;
    for (const std::string& argument : arguments) {
        // Quoting only the value keeps the flag readable.
        const std::size_t equals = argument.starts_with("--") ? argument.find('=') : std::string::npos;
        const std::size_t valueStart = equals == std::string::npos ? 0 : equals + 1;
        line += ' ' + argument.substr(0, valueStart) + shellQuoted(argument.substr(valueStart));
    }
    return line + " -o " + output;
}

std::string shellQuoted(std::string_view text) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:=";
    if (!text.empty() && text[0] != '=' && text.find_first_not_of(plain) == std::string_view::npos)
        return std::string(text);
    std::string quoted = "'";
    const bool isText = isUtf8(std::string(text));
    for (const char character : text) {
        // The fish shell reads backslashes even inside single quotes, so they go outside, like quotes.
        if (character == '\'' || character == '\\')
            quoted += {'\'', '\\', character, '\''};
        else if (!isText && static_cast<unsigned char>(character) >= 0x80) // A clipboard holds only text.
            quoted += fmt::format(R"sh('"$(printf '\{:o}')"')sh", static_cast<unsigned char>(character));
        else
            quoted += character;
    }
    return quoted + '\'';
}

std::vector<std::string> commandArguments(const Settings& settings, const std::vector<SettingGroup>& groups) {
    std::vector<std::string> arguments;
    for (const auto& [name, text] : settingsToTexts(settings)) {
        const SettingField& field = settingField(name);
        if (std::ranges::count(groups, field.group) == 0)
            continue;
        if (name == "file")
            arguments.push_back(text.starts_with('-') ? "./" + text : text);
        else
            arguments.push_back("--" + name + (field.valueHint.empty() ? "" : '=' + text));
    }
    return arguments;
}

std::string transformCommandLine(const Settings& settings, const std::string& program, bool mendsGaps) {
    using enum SettingGroup;
    std::vector<std::string> arguments = commandArguments(settings, {Source, Prepare, Transform, Device});
    if (mendsGaps && settings.source.gaps == GapRemedy::Auto)
        arguments.emplace_back("--gaps=auto");
    return quotedCommandLine(program, "transform", arguments, "spectrum.npy");
}

std::string plotCommandLine(const Settings& settings, const std::string& program,
                            const std::vector<std::string>& more) {
    using enum SettingGroup;
    std::vector<std::string> arguments = commandArguments(settings, {Source, Prepare, Transform, Device, View, Figure});
    arguments.insert(arguments.end(), more.begin(), more.end());
    return quotedCommandLine(program, "plot", arguments, "figure.png");
}

std::string filterCommandLine(Settings settings, const std::string& program) {
    using enum SettingGroup;
    settings = settingsForFilter(settings);
    settings.filter.isPrepared = false; // What is typed needs no asking for.
    settings.transform = {.axes = settings.transform.axes, .precision = settings.transform.precision};
    settings.shiftOutput = false;
    settings.userDataPath.clear();
    return quotedCommandLine(program, "filter",
                             commandArguments(settings, {Source, Prepare, Transform, Device, Filter}), "filtered.npy");
}

} // namespace fftx
