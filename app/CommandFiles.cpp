#include "CommandFiles.h"

#include "formats/OutputChecks.h"

#include <QString>

#include <algorithm>
#include <filesystem>

namespace fftx {
namespace {

std::string outputPathFor(std::string pattern, const Settings& settings, bool isOneOfMany) {
    constexpr std::string_view placeholder = "{name}";
    const std::string& source = settings.source.path;
    const std::filesystem::path stem = std::filesystem::path(source == "-" ? "stdin" : source).stem();
    // "a.csv.gz" is "a". An output's name must be UTF-8.
    const std::string name =
        source.empty() ? settings.source.generator.name
                       : QString::fromStdString((source.ends_with(".gz") ? stem.stem() : stem).string()).toStdString();
    if (const std::size_t at = pattern.find(placeholder); at != std::string::npos)
        return pattern.replace(at, placeholder.size(), name);
    if (!isOneOfMany || pattern.empty())
        return pattern;
    return pattern.insert(pattern.size() - std::filesystem::path(pattern).extension().string().size(), "-" + name);
}

} // namespace

std::vector<std::string> inputsOf(const Command& command, const Invocation& invocation) {
    std::vector<std::string> inputs = filesIn(invocation.settings);
    for (const Pin& pin : invocation.project.pins)
        std::ranges::copy(filesIn(pin.settings), std::back_inserter(inputs));
    std::ranges::copy(filesIn(invocation.project.settings), std::back_inserter(inputs));
    std::ranges::copy(invocation.operands, std::back_inserter(inputs));
    inputs.push_back(invocation.option("project"));
    for (const CommandOption& option : command.options) {
        if (option.valueHint.starts_with("FILE") && std::ranges::count(command.outputOptions, option.name) == 0) {
            inputs.push_back(invocation.option(option.name));
            std::ranges::copy(invocation.list(option.name), std::back_inserter(inputs));
        }
    }
    return inputs;
}

std::vector<std::string> outputsOf(const Command& command, const Invocation& invocation) {
    std::vector<std::string> outputs;
    for (const std::string& name : command.outputOptions) {
        if (name == "output" && command.operands == Operands::Sources)
            std::ranges::transform(sourcesOf(invocation), std::back_inserter(outputs), &SourceAndOutput::output);
        else
            outputs.push_back(invocation.option(name));
    }
    std::erase(outputs, "");
    return outputs;
}

std::vector<SourceAndOutput> sourcesOf(const Invocation& invocation) {
    const bool areMany = invocation.operands.size() > 1;
    std::vector<SourceAndOutput> sources(areMany ? invocation.operands.size() : 1, {invocation.settings});
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (areMany)
            sources[i].settings.source.path = invocation.operands[i];
        sources[i].output = outputPathFor(invocation.option("output"), sources[i].settings, areMany);
    }
    return sources;
}

} // namespace fftx
