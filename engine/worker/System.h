#pragma once

#include <cstdio>
#include <optional>

class QProcess;

// The worker's calls to the operating system.
namespace fftx {

/// Gives the only handle to what was stdout, and sends to stderr what drivers, VkFFT and users' printf write there.
std::FILE* claimStandardOutput();
/// Has this process end with its parent, however stuck it is, and leaves it to the parent what Ctrl+C means.
void followParent();
/// Of this process; unset where the system does not tell.
std::optional<double> residentBytes();

/// Whether a question on the terminal would be seen and could be answered.
bool isInTerminalForeground();
/// The process that is started next then has no terminal to ask on.
void detachFromTerminal(QProcess& process);

} // namespace fftx
