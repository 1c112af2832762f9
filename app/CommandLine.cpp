#include "CommandLine.h"

#include "ProjectOptions.h"
#include "formats/ReferenceChannel.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace fftx {
namespace {

using OptionTexts = std::map<std::string, std::string>;

void addOption(CLI::App& parser, const CommandOption& option, const std::string& group, OptionTexts& texts) {
    const std::string flags = (option.letter != 0 ? fmt::format("-{},", option.letter) : "") + "--" + option.name;
    const auto store = [&texts, name = option.name](const std::string& text) { texts[name] = text; };
    if (option.valueHint.empty())
        parser
            .add_flag_callback(
                flags, [store] { store("true"); }, option.help)
            ->group(group);
    else
        parser.add_option_function<std::string>(flags, store, option.help)->type_name(option.valueHint)->group(group);
}

void addRepeatedOption(CLI::App& parser, const CommandOption& option, Invocation& invocation) {
    const auto store = [&invocation, name = option.name](const CLI::results_t& texts) {
        invocation.lists[name] = texts;
        return true;
    };
    parser.add_option("--" + option.name, CLI::callback_t(store), option.help)
        ->type_name(option.valueHint)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group("Options");
}

void addOperands(CLI::App& parser, const Command& command, std::vector<std::string>& operands) {
    if (command.operands == Operands::None)
        return;
    const bool isWord = command.operands == Operands::Word;
    if (command.operands == Operands::OldAndNew)
        parser.add_option("FILES", operands, "OLD.json and NEW.json, as 'bench -o' saves them")->type_name("");
    else
        parser.add_option(isWord ? "NAME" : "FILE", operands, isWord ? "" : "The data to open")->type_name("");
}

std::string commandList(const std::vector<Command>& commands) {
    std::string text = "Commands (each has its own --help):";
    for (const Command& command : commands) {
        if (!command.name.empty())
            text += fmt::format("\n  {:<14} {}", command.name, command.summary);
    }
    return text;
}

void applyOperands(const Command& command, Invocation& invocation) {
    const auto& operands = invocation.operands;
    if (command.operands == Operands::OldAndNew) {
        if (operands.size() != 2)
            throw Error(ErrorCode::Usage, "It takes two files.",
                        fmt::format("Use: fft-explorer {} OLD.json NEW.json", command.name));
        return;
    }
    // A misspelt command must not open the window on its arguments.
    std::error_code ignored;
    const bool takesSeveral =
        command.operands == Operands::Sources || (command.operands == Operands::OptionalFiles && !operands.empty() &&
                                                  std::filesystem::exists(operands.front(), ignored));
    if (!takesSeveral && operands.size() > 1)
        throw Error(ErrorCode::Usage, fmt::format("'{}' is one argument too many.", operands[1]), "See --help.");
    if (command.operands == Operands::None || command.operands == Operands::Word)
        return;
    SourceSettings& source = invocation.settings.source;
    if (!operands.empty())
        source.path = operands.front();
    if (!source.path.empty() && !source.generator.name.empty())
        throw Error(ErrorCode::Usage, "Both a file and --generate were given.", "Use one of them.");
    if (command.operands != Operands::OptionalFiles && source.path.empty() && source.generator.name.empty())
        throw Error(ErrorCode::Usage, "There is no data.", "Name a file, or use --generate noise --shape 1024x1024.");
}

} // namespace

ParsedCommandLine parseCommandLine(const std::vector<Command>& commands, std::vector<std::string> arguments) {
    const auto named = [&](const std::string& name) { return std::ranges::find(commands, name, &Command::name); };
    if (arguments.size() > 1 && named(arguments[0] + ' ' + arguments[1]) != commands.end()) {
        arguments[0] += ' ' + arguments[1];
        arguments.erase(arguments.begin() + 1);
    }
    auto command = arguments.empty() || arguments.front().empty() ? commands.end() : named(arguments.front());
    if (command != commands.end())
        arguments.erase(arguments.begin());
    else
        command = named("");
    if (command == commands.end())
        throw Error(ErrorCode::Usage, "There is no such command.", commandList(commands));

    ParsedCommandLine parsed;
    Invocation& invocation = parsed.invocation;
    OptionTexts settingTexts;
    CLI::App parser(command->summary, command->name.empty() ? "fft-explorer" : "fft-explorer " + command->name);
    parser.get_formatter()->column_width(44);
    parser.set_version_flag("--version", "fft-explorer " FFTX_VERSION);
    if (command->name.empty())
        parser.footer(commandList(commands));
    else
        parser.add_flag("--json", invocation.json, "Print one JSON object");
    addOperands(parser, *command, invocation.operands);
    for (const CommandOption& option : command->options) {
        if (option.isRepeated)
            addRepeatedOption(parser, option, invocation);
        else
            addOption(parser, option, "Options", invocation.options);
    }
    const bool takesProject = command->operands == Operands::Source || command->operands == Operands::Sources;
    for (const CommandOption& option : takesProject ? projectOptions() : std::vector<CommandOption>())
        addOption(parser, option, "Options", invocation.options);
    constexpr auto groupTitles = nameList("Data", "Preparation", "Transform", "Device", "View", "Figure", "Filter");
    for (const SettingField& field : settingFields()) {
        if (std::ranges::count(command->settingGroups, field.group) > 0)
            addOption(parser, {field.name, field.valueHint, field.help},
                      std::string(groupTitles.at(static_cast<std::size_t>(field.group))), settingTexts);
    }

    try {
        std::ranges::reverse(arguments); // CLI11 takes them from the back.
        parser.parse(arguments);
    } catch (const CLI::Success& answered) {
        std::ostringstream answer;
        parser.exit(answered, answer);
        printText(answer.str());
        return parsed;
    } catch (const CLI::ParseError& error) {
        throw Error(ErrorCode::Usage, error.what() + std::string("."), "See --help.");
    }
    invocation.given.assign(settingTexts.begin(), settingTexts.end());
    invocation.settings =
        takesProject ? settingsWithProject(*command, invocation) : settingsFromTexts(invocation.given);
    if (invocation.settings.device.remote.empty() && invocation.isGiven("remote-program"))
        throw Error(ErrorCode::Usage, "--remote-program needs a host.", "Add --remote HOST.");
    if (std::ranges::count(command->settingGroups, SettingGroup::View) > 0)
        invocation.settings = withReferenceFirst(invocation.settings);
    applyOperands(*command, invocation);
    parsed.command = &*command;
    return parsed;
}

} // namespace fftx
