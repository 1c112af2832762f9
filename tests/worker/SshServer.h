#pragma once

#include <QProcess>
#include <QTemporaryDir>

#include <string>

namespace fftx {

/// A real sshd on a free port of loopback, with keys and configuration of its own. It reads nothing of the user's.
class SshServer {
public:
    /// What its client knows it as: with the right key, with a key that it refuses, and without knowing its host key.
    static constexpr const char* host = "gpu-box";
    static constexpr const char* hostForWrongKey = "wrong-key";
    static constexpr const char* unknownHost = "stranger";
    /// With a key that has the passphrase "sesame".
    static constexpr const char* hostForLockedKey = "locked-key";

    /// Throws if it cannot start. Logging in prints a banner.
    SshServer();
    SshServer(const SshServer&) = delete;
    SshServer& operator=(const SshServer&) = delete;
    ~SshServer();

    /// For FFT_EXPLORER_SSH.
    std::string client() const { return m_folder.filePath("ssh").toStdString(); }

private:
    void write(const QString& name, const QString& text) const;
    QString makeKey(const QString& name, const QString& passphrase = {}) const;
    bool listens(int port);

    QTemporaryDir m_folder;
    QProcess m_daemon;
};

} // namespace fftx
