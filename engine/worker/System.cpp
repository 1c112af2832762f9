#include "worker/System.h"

#include <QProcess>

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace fftx {

std::FILE* claimStandardOutput() {
    const int descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (descriptor < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        return nullptr;
    return fdopen(descriptor, "wb");
}

void followParent() {
    std::signal(SIGINT, SIG_IGN);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

std::optional<double> residentBytes() {
    double total = 0;
    double resident = 0;
    if (std::ifstream("/proc/self/statm") >> total >> resident)
        return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
    return std::nullopt;
}

bool isInTerminalForeground() {
    return tcgetpgrp(STDERR_FILENO) == getpgrp() || tcgetpgrp(STDIN_FILENO) == getpgrp();
}

void detachFromTerminal(QProcess& process) {
    process.setChildProcessModifier([] { setsid(); });
}

} // namespace fftx
