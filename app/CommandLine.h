#pragma once

#include "Command.h"

namespace fftx {

struct ParsedCommandLine {
    /// Null if --help or --version has been answered already.
    const Command* command = nullptr;
    Invocation invocation;
};

/// Throws ErrorCode::Usage.
ParsedCommandLine parseCommandLine(const std::vector<Command>& commands, std::vector<std::string> arguments);

} // namespace fftx
