#pragma once

#include "live/LiveInput.h"

// Live inputs that are read through a file descriptor. Each function throws if its input cannot be opened.
namespace fftx {

/// Takes the descriptor over. That of an ordinary file, as the shell's `<` gives, is played as a recording.
LiveOrigin pipeOrigin(int descriptor, std::string name);

/// The window's operand as a pipe: "-" for the standard input, or a named pipe. Unset for any other path.
std::optional<LiveOrigin> pipeNamed(const std::string& path);

/// Starts at most `history` bytes before the file's present end. It ends if the file is cut short or replaced.
LiveOrigin growingFileOrigin(const std::string& path, Index history);

} // namespace fftx
