#pragma once

#include "Command.h"

namespace fftx {

/// --project and --trust-code, for every command that takes a source.
std::vector<CommandOption> projectOptions();

/// The given settings, on top of those of a project that is named by --project or as the only operand. A project
/// operand is replaced by its data file. Throws if the project holds custom code that is not trusted, or if it is a
/// figure's and lacks something that the command needs.
Settings settingsWithProject(const Command& command, Invocation& invocation);
/// Throws likewise for a pin that has to be computed.
void requireTrustInPin(const Pin& pin, const Invocation& invocation);

} // namespace fftx
