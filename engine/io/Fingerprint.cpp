#include "io/Fingerprint.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>

namespace fftx {

Fingerprint fingerprintOf(const std::string& path) {
    constexpr Index blockBytes = 1 << 16;
    constexpr Index mostBlocks = 256;
    const QFileInfo given(QString::fromStdString(path));
    QStringList parts{given.filePath()};
    // A SigMF recording is a pair of files, and either names it.
    if (const QString stem = given.dir().filePath(given.completeBaseName()); given.suffix().startsWith("sigmf-") &&
                                                                             QFile::exists(stem + ".sigmf-meta") &&
                                                                             QFile::exists(stem + ".sigmf-data"))
        parts = {stem + ".sigmf-meta", stem + ".sigmf-data"};

    Fingerprint print;
    QCryptographicHash hash(QCryptographicHash::Blake2b_256);
    for (const QString& part : parts) {
        QFile file(part);
        if (!QFileInfo(part).isFile() || !file.open(QIODevice::ReadOnly))
            return {};
        const Index size = file.size();
        hash.addData(QByteArray::number(size) + ':');
        if (size <= mostBlocks * blockBytes) {
            hash.addData(&file);
            continue;
        }
        print.modifiedMs = modificationTimeMs(part.toStdString());
        for (Index block = 0; block < mostBlocks; ++block) {
            file.seek((size - blockBytes) * block / (mostBlocks - 1));
            hash.addData(file.read(blockBytes));
        }
    }
    print.digest = hash.result().toHex().toStdString();
    return print;
}

Index modificationTimeMs(const std::string& path) {
    const QFileInfo file(QString::fromStdString(path));
    return file.exists() ? file.lastModified().toMSecsSinceEpoch() : 0;
}

} // namespace fftx
