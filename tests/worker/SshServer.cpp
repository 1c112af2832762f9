#include "worker/SshServer.h"

#include <QCoreApplication>
#include <QDir>
#include <QRandomGenerator>

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace fftx {

void SshServer::write(const QString& name, const QString& text) const {
    QFile file(m_folder.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8()) < 0)
        throw std::runtime_error("The server's files cannot be written.");
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
}

/// Returns the public half.
QString SshServer::makeKey(const QString& name, const QString& passphrase) const {
    QProcess::execute("ssh-keygen",
                      {"-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", m_folder.filePath(name)});
    QFile file(m_folder.filePath(name + ".pub"));
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("ssh-keygen made no key. See scripts/test-packages.txt.");
    return file.readAll();
}

bool SshServer::listens(int port) {
    m_daemon.setProcessChannelMode(QProcess::MergedChannels);
    m_daemon.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    m_daemon.start("/usr/sbin/sshd", {"-D", "-e", "-f", m_folder.filePath("sshd_config"), "-p", QString::number(port)});
    for (QByteArray log; m_daemon.waitForReadyRead(-1);) {
        log += m_daemon.readAll();
        if (log.contains("Server listening"))
            return true;
    }
    m_daemon.waitForFinished(-1);
    return false;
}

SshServer::SshServer() {
    const QString folder = m_folder.path();
    const QString hostKey = makeKey("host");
    write("authorized", makeKey("user") + makeKey("locked", "sesame"));
    makeKey("wrong");
    write("known", "the-server " + hostKey);
    write("login", "#!/bin/sh\nprintf 'Welcome!\\nfft-explorer is installed. No newline'\necho 'Load: 0.1' >&2\n"
                   "exec sh -c \"$SSH_ORIGINAL_COMMAND\"\n");
    QString settings = QString("HOME=%1 FFT_EXPLORER_CACHE=%1/cache PATH=%2:/usr/bin:/bin")
                           .arg(folder, QCoreApplication::applicationDirPath());
    for (const char* name : {"POCL_CACHE_DIR", "OCL_ICD_VENDORS", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS"}) {
        if (qEnvironmentVariableIsSet(name))
            settings += QString(" \"%1=%2\"").arg(name, qEnvironmentVariable(name));
    }
    write("sshd_config", QString("ListenAddress 127.0.0.1\nHostKey %1/host\nAuthorizedKeysFile %1/authorized\n"
                                 "PidFile none\nStrictModes no\nUsePAM no\nPasswordAuthentication no\n"
                                 "KbdInteractiveAuthentication no\nPermitUserRC no\nDisableForwarding yes\n"
                                 "ForceCommand %1/login\nSetEnv %2\n")
                             .arg(folder, settings));
    // Started by root, sshd wants this empty folder, which a system's own service would have made.
    if (geteuid() == 0)
        QDir().mkpath("/run/sshd");

    int port = 0;
    for (int tries = 0; port == 0 || !listens(port); ++tries) {
        if (tries == 20)
            throw std::runtime_error("sshd does not start. See scripts/test-packages.txt.");
        port = QRandomGenerator::global()->bounded(20000, 32000);
    }
    write("config", QString("Host %3\n IdentityFile %1/user\nHost %4\n IdentityFile %1/wrong\n"
                            "Host %5\n IdentityFile %1/user\n HostKeyAlias other\nHost %6\n IdentityFile %1/locked\n"
                            "Host *\n HostName 127.0.0.1\n Port %2\n HostKeyAlias the-server\n IdentitiesOnly yes\n"
                            " IdentityAgent none\n UserKnownHostsFile %1/known\n GlobalKnownHostsFile /dev/null\n"
                            " KexAlgorithms curve25519-sha256\n")
                        .arg(folder, QString::number(port), host, hostForWrongKey, unknownHost, hostForLockedKey));
    write("ssh", QString("#!/bin/sh\nexec ssh -F '%1/config' \"$@\"\n").arg(folder));
}

SshServer::~SshServer() {
    m_daemon.terminate();
    m_daemon.waitForFinished(-1);
}

} // namespace fftx
