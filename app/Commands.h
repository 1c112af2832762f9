#pragma once

#include "Command.h"

namespace fftx {

// Each is defined in the file of its name, and listed in allCommands().
Command convertCommand();
Command filterCommand();
Command infoCommand();
Command devicesCommand();
Command transformCommand();
Command benchCommand();
Command benchCompareCommand();
Command selfTestCommand();
Command windowCommand();
Command lessonCommand();
Command plotCommand();
Command spectrumCommand();

std::vector<Command> allCommands();

} // namespace fftx
