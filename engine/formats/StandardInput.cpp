#include "formats/StandardInput.h"

#include "core/Text.h"
#include "formats/OutputChecks.h"
#include "formats/recordings/RawFormat.h"

#include <QDir>
#include <QStandardPaths>
#include <QStorageInfo>
#include <QTemporaryFile>
#include <fmt/format.h>

#include <algorithm>

#include <sys/stat.h>
#include <unistd.h>

namespace fftx {
namespace {

/// /tmp is often in memory, where a long recording would crowd out the work on it.
QString spoolFolder() {
    const QStringList folders{qEnvironmentVariable("TMPDIR"), "/var/tmp", "/tmp",
                              QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation)};
    for (const QString& folder : folders) {
        if (const QFileInfo info(folder); !info.isDir() || !info.isWritable())
            continue;
        if (const QByteArray type = QStorageInfo(folder).fileSystemType(); type != "tmpfs" && type != "ramfs")
            return folder;
    }
    return QDir::tempPath();
}

/// What the disk has free, less enough for the rest of the computer to go on.
Index roomToSpool(const QString& folder) {
    const QStorageInfo disk(folder);
    if (disk.bytesTotal() <= 0)
        return std::numeric_limits<Index>::max();
    return disk.bytesAvailable() - std::min<Index>(Index(1) << 30, disk.bytesAvailable() / 8);
}

Error emptyStandardInput() {
    return {ErrorCode::BadData, "The standard input ended before it gave any samples.",
            "Check the program that writes to the pipe."};
}

void copyStandardInput(const Progress& progress) {
    const QString folder = spoolFolder();
    Index total = 0;
    const auto notKept = [&](const std::string& reason) {
        return Error(ErrorCode::Output,
                     fmt::format("The standard input cannot be kept in {} after {}: {}.", folder.toStdString(),
                                 formatBytes(double(total)), reason),
                     "A command reads a pipe to its end: limit it (head -c), or name a larger disk in TMPDIR.");
    };
    QTemporaryFile spool(folder + "/fft-explorer-XXXXXX");
    if (!static_cast<QFile&>(spool).open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        throw notKept(spool.errorString().toStdString());
    spool.setAutoRemove(false);
    unlink(QFile::encodeName(spool.fileName()).constData());

    const Index room = roomToSpool(folder);
    std::vector<char> bytes(1 << 20);
    for (Index count = 0; (count = read(STDIN_FILENO, bytes.data(), bytes.size())) != 0; total += count) {
        if (count < 0 && errno != EINTR)
            throw Error(ErrorCode::BadData,
                        fmt::format("The standard input cannot be read: {}.",
                                    errno == EBADF ? "it is closed" : std::generic_category().message(errno)),
                        "Pipe the samples in, or name a file.");
        count = std::max<Index>(count, 0);
        progress.report("Reading the standard input");
        if (total + count > room)
            throw notKept("the disk is nearly full");
        if (spool.write(bytes.data(), count) != count)
            throw notKept(writeFailureText(errno));
    }
    if (total == 0)
        throw emptyStandardInput();
    if (dup2(spool.handle(), STDIN_FILENO) < 0)
        throw notKept(writeFailureText(errno));
}

} // namespace

void spoolStandardInput(const SourceSettings& settings, const Progress& progress) {
    if (isatty(STDIN_FILENO) != 0)
        throw Error(ErrorCode::Usage, "\"-\" stands for the standard input, which is a terminal.",
                    "Pipe the samples in: PROGRAM | fft-explorer COMMAND - --raw-type TYPE");
    if (settings.raw.type.empty() && (settings.format.empty() || settings.format == "raw"))
        throw Error(ErrorCode::Usage, "The type of the samples on the standard input is not known.",
                    "Give it (--raw-type cu8, cs16, cf32, s16, f32, ...). For a WAV stream, use --format audio.");
    if (!settings.raw.type.empty())
        rawTypeNamed(settings.raw.type);

    struct stat status {};
    if (fstat(STDIN_FILENO, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 ||
        lseek(STDIN_FILENO, 0, SEEK_CUR) != 0)
        copyStandardInput(progress);
}

} // namespace fftx
