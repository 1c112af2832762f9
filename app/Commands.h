#pragma once

#include "Command.h"

namespace fftx {

// Each is defined in the file of its name, and listed in allCommands().
Command infoCommand();
Command devicesCommand();
Command transformCommand();
Command selfTestCommand();

std::vector<Command> allCommands();

} // namespace fftx
