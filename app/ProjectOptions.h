#pragma once

#include "Command.h"

namespace fftx {

/// --project and --trust-code, for every command that takes a source.
std::vector<CommandOption> projectOptions();

/// The given settings, on top of those of a project that is named by --project or as the only operand. A project
/// operand is replaced by its data file. Throws if the project holds custom code that is not trusted.
Settings settingsWithProject(const SettingTexts& given, Invocation& invocation);
/// The settings of the project's pinned result, if it has one. Throws likewise.
std::optional<Settings> pinnedInProject(const Invocation& invocation);

} // namespace fftx
