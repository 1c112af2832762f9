#pragma once

#include "Command.h"

// Which files a command line names. main() protects the inputs and checks the outputs before the command runs.
namespace fftx {

/// The operands, the files in the settings and in a project's pins, and every FILE option that is not an output.
std::vector<std::string> inputsOf(const Command& command, const Invocation& invocation);
std::vector<std::string> outputsOf(const Command& command, const Invocation& invocation);

struct SourceAndOutput {
    Settings settings;
    /// Empty if none was asked for.
    std::string output;
};

/// One for each file, or for the generator. "{name}" in the output's path stands for each file's name; without it,
/// several outputs get "-NAME" before their ending.
std::vector<SourceAndOutput> sourcesOf(const Invocation& invocation);

} // namespace fftx
