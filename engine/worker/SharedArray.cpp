#include "worker/SharedArray.h"

#include "core/Memory.h"
#include "formats/MemoryFile.h"

#include <QThreadPool>
#include <fmt/format.h>

namespace fftx {
namespace {

/// Freeing the pages of a large array takes milliseconds, and its last view often goes on the GUI thread.
void releaseMapping(QFile* file) {
    constexpr qint64 largeBytes = 1 << 20;
    QThreadPool* const pool = QThreadPool::globalInstance();
    if (file->size() < largeBytes || pool == nullptr || !pool->tryStart([file] { delete file; }))
        delete file;
}

} // namespace

SharedBytes::SharedBytes() {
    MemoryFile made = makeMemoryFile();
    m_file = std::move(made.file);
    m_path = std::move(made.path);
}

std::optional<SharedBytes> SharedBytes::copyOf(const std::byte* bytes, Index count) {
    requireFreeHostMemory(count);
    SharedBytes shared;
    // Written rather than mapped: running out of room is then an error, not a signal.
    if (!shared.m_file->isOpen() || shared.m_file->write(reinterpret_cast<const char*>(bytes), count) != count)
        return std::nullopt;
    return shared;
}

SharedBytes::SharedBytes(SharedBytes&&) noexcept = default;
SharedBytes::~SharedBytes() = default;

Array mapSharedArray(const std::string& path, DType dtype, const Layout& layout, Index bytes) {
    const std::shared_ptr<QFile> file(new QFile(QString::fromStdString(path)), releaseMapping);
    uchar* const address = file->open(QIODevice::ReadOnly) ? file->map(0, bytes, QFile::MapPrivateOption) : nullptr;
    if (address == nullptr)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("The data could not be shared with the worker: {}.", file->errorString().toStdString()),
                    "Close other programs, or use a smaller shape.");
    file->moveToThread(nullptr); // Whichever thread drops the last view destroys it.
    return {dtype, layout, address, file};
}

} // namespace fftx
