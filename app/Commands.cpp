#include "Commands.h"

namespace fftx {

std::vector<Command> allCommands() {
    return {
        infoCommand(), devicesCommand(), transformCommand(), selfTestCommand(),
        // The window's command has no name.
    };
}

} // namespace fftx
