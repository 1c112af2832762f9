#include "formats/MemoryFile.h"

#include <QCoreApplication>
#include <QTemporaryFile>
#include <fmt/format.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace fftx {

MemoryFile makeMemoryFile() {
#ifdef __linux__
    auto file = std::make_unique<QFile>();
    const int descriptor = memfd_create("fft-explorer", MFD_CLOEXEC);
    if (descriptor >= 0)
        file->open(descriptor, QIODevice::ReadWrite | QIODevice::Unbuffered, QFile::AutoCloseHandle);
    return {std::move(file), fmt::format("/proc/{}/fd/{}", QCoreApplication::applicationPid(), descriptor)};
#else
    auto file = std::make_unique<QTemporaryFile>();
    static_cast<QFile&>(*file).open(QIODevice::ReadWrite | QIODevice::Unbuffered);
    std::string path = file->fileName().toStdString();
    return {std::move(file), std::move(path)};
#endif
}

} // namespace fftx
