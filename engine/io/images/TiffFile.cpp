#include "io/images/TiffFile.h"

#include <QIODevice>
#include <QString>

namespace fftx {
namespace {

QIODevice& tiffDevice(thandle_t handle) {
    return *static_cast<QIODevice*>(handle);
}

tmsize_t readForTiff(thandle_t handle, void* target, tmsize_t count) {
    return tiffDevice(handle).isReadable() ? tiffDevice(handle).read(static_cast<char*>(target), count) : 0;
}

tmsize_t writeForTiff(thandle_t handle, void* source, tmsize_t count) {
    return tiffDevice(handle).write(static_cast<const char*>(source), count);
}

toff_t seekForTiff(thandle_t handle, toff_t offset, int whence) {
    QIODevice& device = tiffDevice(handle);
    const toff_t position = offset + toff_t(whence == SEEK_CUR ? device.pos() : whence == SEEK_END ? device.size() : 0);
    return qint64(position) >= 0 && device.seek(qint64(position)) ? position : toff_t(-1);
}

int keepTiffError(TIFF*, void* problem, const char*, const char* format, va_list arguments) {
    *static_cast<std::string*>(problem) = QString::vasprintf(format, arguments).toStdString();
    return 1;
}

} // namespace

TiffFile::TiffFile(QIODevice& device, const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepTiffError, &m_problem);
    // Warnings are mostly about makers' private tags.
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    device.seek(0);
    m_handle.reset(TIFFClientOpenExt(
        "TIFF", mode, &device, readForTiff, writeForTiff, seekForTiff, [](thandle_t) { return 0; },
        [](thandle_t handle) { return toff_t(tiffDevice(handle).size()); }, nullptr, nullptr, options.get()));
}

} // namespace fftx
