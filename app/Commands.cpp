#include "Commands.h"

namespace fftx {

std::vector<Command> allCommands() {
    return {
        infoCommand(), devicesCommand(), transformCommand(),
        // The window's command has no name.
    };
}

} // namespace fftx
