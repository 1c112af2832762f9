#pragma once

#include <QFile>
#include <QTemporaryDir>

namespace fftx {

/// While it lives, every host is this computer: FFT_EXPLORER_SSH runs the command here, and reaches no network.
class LoopbackSsh {
public:
    LoopbackSsh() {
        QFile script(m_folder.filePath("ssh"));
        if (!script.open(QIODevice::WriteOnly))
            throw std::runtime_error("The temporary folder is not writable.");
        script.write("#!/bin/sh\nshift $(($# - 2)); echo \"$1\" >> \"$0.log\"; exec sh -c \"$2\"\n");
        script.setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("FFT_EXPLORER_SSH", script.fileName().toLocal8Bit());
    }

    /// The hosts that were asked for, in order.
    QStringList logins() const {
        QFile log(m_folder.filePath("ssh.log"));
        return log.open(QIODevice::ReadOnly) ? QString(log.readAll()).split('\n', Qt::SkipEmptyParts) : QStringList();
    }

private:
    QTemporaryDir m_folder;
};

} // namespace fftx
