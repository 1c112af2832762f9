#include "worker/Ssh.h"

#include "settings/HostName.h"
#include "worker/System.h"

#include <QProcess>
#include <fmt/format.h>

#include <atomic>

namespace fftx {
namespace {

std::atomic<bool> sshMayAskOnTerminal = false;

std::string remoteProgramOf(const DeviceSettings& device) {
    return device.remoteProgram.empty() ? "fft-explorer" : device.remoteProgram;
}

/// One word for sh, csh and fish alike. Only a leading "~/" keeps its meaning.
std::string quotedForRemoteShell(std::string_view path) {
    const bool isInHome = path.starts_with("~/");
    std::string word = isInHome ? "~/'" : "'";
    for (const char character : path.substr(isInHome ? 2 : 0)) {
        if (character == '\'' || character == '\\' || character == '!')
            word += {'\'', '\\', character, '\''};
        else
            word += character;
    }
    return word + "'";
}

} // namespace

void letSshAskOnTerminal() {
    sshMayAskOnTerminal = true;
}

void prepareSsh(QProcess& process, const DeviceSettings& device) {
    // The shell stays, so that a worker's crash has another status than ssh's own failures.
    const std::string command =
        fmt::format("{} {}; exit", quotedForRemoteShell(parseRemoteProgram(remoteProgramOf(device))), workerCommand);
    const QString chosen = qEnvironmentVariable("FFT_EXPLORER_SSH");
    process.setProgram(chosen.isEmpty() ? "ssh" : chosen);
    // No terminal, display, agent or port is forwarded, whatever the user's configuration has for logging in.
    process.setArguments({"-T", "-x", "-a", "-oClearAllForwardings=yes", "-oRemoteCommand=none", "-oConnectTimeout=15",
                          "-oServerAliveInterval=5", "-oServerAliveCountMax=3", "--",
                          QString::fromStdString(parseHostName(device.remote)), QString::fromStdString(command)});
    if (!sshMayAskOnTerminal || !isInTerminalForeground())
        detachFromTerminal(process);
}

std::optional<LinkError> sshFailure(const DeviceSettings& device, bool hasGreeted, std::optional<int> status,
                                    const std::string& lastWords) {
    constexpr int ownFailure = 255;
    constexpr int notRunnable = 126;
    constexpr int notFound = 127;
    const std::string& host = device.remote;
    const bool isSshs = status.value_or(ownFailure) == ownFailure;
    if (hasGreeted && !isSshs && status != 0)
        return std::nullopt;
    if (hasGreeted)
        return LinkError(fmt::format("The link to {} was lost{}.", host, lastWords), "Run it again to reconnect.");
    if (isSshs)
        return LinkError(fmt::format("ssh could not log in to {}{}.", host, lastWords),
                         fmt::format("Check that \"ssh {}\" works in a terminal. Without one, ssh needs a known host "
                                     "key, and a key, an agent or SSH_ASKPASS.",
                                     host));
    if (status == notFound || status == notRunnable)
        return LinkError(fmt::format("{} could not be run on {}{}.", remoteProgramOf(device), host, lastWords),
                         "Install FFT Explorer there, or give the path of the program there (--remote-program).");
    return LinkError(fmt::format("{} on {} did not answer as a worker{}.", remoteProgramOf(device), host, lastWords),
                     fmt::format("It may be another version. Install {} there too.", FFTX_VERSION));
}

} // namespace fftx
