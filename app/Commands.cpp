#include "Commands.h"

namespace fftx {

std::vector<Command> allCommands() {
    return {
        infoCommand(),
        devicesCommand(),
        transformCommand(),
        plotCommand(),
        spectrumCommand(),
        benchCommand(),
        benchCompareCommand(),
        filterCommand(),
        selfTestCommand(),
        convertCommand(),
        lessonCommand(),
        // The window's command has no name.
        windowCommand(),
    };
}

} // namespace fftx
