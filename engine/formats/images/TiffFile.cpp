#include "formats/images/TiffFile.h"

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
    const bool isReachable = qint64(position) >= 0 && (device.isWritable() || qint64(position) <= device.size());
    return isReachable && device.seek(qint64(position)) ? position : toff_t(-1);
}

int keepTiffError(TIFF*, void* problem, const char*, const char* format, va_list arguments) {
    *static_cast<std::string*>(problem) = QString::vasprintf(format, arguments).toStdString();
    return 1;
}

struct CountedTag {
    const void* values = nullptr;
    std::size_t count = 0;
};

/// libtiff gives the length of a tag in one of two widths.
CountedTag countedTag(TIFF* tiff, const TIFFField* field) {
    const void* values = nullptr;
    std::uint16_t shortCount = 0;
    std::uint32_t longCount = 0;
    if (TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        TIFFGetField(tiff, TIFFFieldTag(field), &longCount, &values);
    else if (TIFFFieldPassCount(field))
        TIFFGetField(tiff, TIFFFieldTag(field), &shortCount, &values);
    return {values, values ? std::size_t(longCount) + shortCount : 0};
}

/// libtiff passes on the type of an unknown tag unchecked, so it may be no value of its enumeration.
int tagTypeCode(const TIFFField* field) {
    return field ? int(TIFFFieldDataType(field)) : int(TIFF_NOTYPE);
}

template <class T>
std::vector<double> tagNumbers(const CountedTag& tag) {
    const auto* first = static_cast<const T*>(tag.values);
    return std::vector<double>(first, first + tag.count);
}

} // namespace

TiffFile::TiffFile(QIODevice& device, const char* mode) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepTiffError, &m_problem);
    // Warnings are mostly about makers' private tags.
    TIFFOpenOptionsSetWarningHandlerExtR(
        options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    if (*mode == 'r')
        TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), 2 * device.size() + (1 << 29));
    device.seek(0);
    m_handle.reset(TIFFClientOpenExt(
        "TIFF", mode, &device, readForTiff, writeForTiff, seekForTiff, [](thandle_t) { return 0; },
        [](thandle_t handle) { return toff_t(tiffDevice(handle).size()); }, nullptr, nullptr, options.get()));
}

std::string TiffFile::bytes(std::uint32_t number) const {
    const TIFFField* field = TIFFFindField(get(), number, TIFF_ANY);
    const int type = tagTypeCode(field);
    if (type == TIFF_ASCII && !TIFFFieldPassCount(field)) {
        const char* text = tag<const char*>(number);
        return text ? text : "";
    }
    if (type != TIFF_ASCII && type != TIFF_BYTE && type != TIFF_SBYTE && type != TIFF_UNDEFINED)
        return {};
    const CountedTag found = countedTag(get(), field);
    return std::string(std::string_view(static_cast<const char*>(found.values), found.count));
}

std::vector<double> TiffFile::numbers(std::uint32_t number) const {
    const TIFFField* field = TIFFFindField(get(), number, TIFF_ANY);
    if (!field)
        return {};
    const CountedTag found = countedTag(get(), field);
    switch (tagTypeCode(field)) {
    case TIFF_SHORT: return tagNumbers<std::uint16_t>(found);
    case TIFF_LONG: return tagNumbers<std::uint32_t>(found);
    case TIFF_SLONG: return tagNumbers<std::int32_t>(found);
    case TIFF_LONG8: return tagNumbers<std::uint64_t>(found);
    case TIFF_FLOAT: return tagNumbers<float>(found);
    case TIFF_DOUBLE: return tagNumbers<double>(found);
    default: return {};
    }
}

} // namespace fftx
