#include "formats/images/Pictures.h"

#include <QImage>
#include <QImageReader>
#include <QtEndian>

#include <cmath>
#include <cstring>

namespace fftx {
namespace {

/// QImage leaves the missing rows of a cut-off bitmap unset, and reports success.
void requireWholeBmp(const InputFile& file, QSize size) {
    const std::string head = file.bytes(0, 34);
    file.requireSize(34);
    const bool isOldHeader = qFromLittleEndian<quint32>(&head[14]) == 12;
    const quint32 compression = isOldHeader ? 0 : qFromLittleEndian<quint32>(&head[30]);
    if (compression == 1 || compression == 2)
        return file.requireSize(qFromLittleEndian<quint32>(&head[2]));
    const double bits = qFromLittleEndian<quint16>(&head[isOldHeader ? 24 : 28]);
    file.requireSize(qFromLittleEndian<quint32>(&head[10]) + 4 * std::ceil(bits * size.width() / 32) * size.height());
}

Array rowsOfImage(const QImage& image) {
    const Index channels = image.depth() / 8;
    Shape shape{image.height(), image.width(), channels};
    shape.resize(channels == 1 ? 2 : 3);
    Array pixels = Array::uninitialized(DType::UInt8, shape);
    const Index rowBytes = image.width() * channels;
    for (int row = 0; row < image.height(); ++row)
        std::memcpy(pixels.base() + row * rowBytes, image.constScanLine(row), rowBytes);
    return pixels;
}

OpenedFile openBmp(const OpenRequest& request) {
    const InputFile& file = request.file;
    file.device().seek(0);
    const QSize size = QImageReader(&file.device(), "bmp").size();
    if (size.isEmpty())
        throw file.damaged("its header is not that of a BMP image");
    requireWholeBmp(file, size);

    // Qt's own limit, 256 MiB, would refuse an ordinary 8192 x 8192 picture.
    QImageReader::setAllocationLimit(4096);
    file.device().seek(0);
    QImageReader reader(&file.device(), "bmp");
    QImage image = reader.read();
    if (image.isNull())
        throw file.damaged(reader.errorString().toStdString());

    const bool hasPalette = image.colorCount() > 0;
    image.convertTo(hasPalette                ? QImage::Format_Indexed8
                    : image.hasAlphaChannel() ? QImage::Format_RGBA8888
                                              : QImage::Format_RGB888);
    if (image.isNull())
        throw std::bad_alloc();
    if (!hasPalette)
        return openedPicture("BMP image", rowsOfImage(image));
    Palette palette;
    for (const QRgb colour : image.colorTable())
        palette.push_back({std::uint8_t(qRed(colour)), std::uint8_t(qGreen(colour)), std::uint8_t(qBlue(colour))});
    return openedPicture("BMP image with a palette", paletteColours(rowsOfImage(image), palette));
}

} // namespace

FileFormat bmpFormat() {
    return {"bmp",
            "BMP images",
            {"bmp"},
            [](std::string_view head) { return head.starts_with("BM") && !looksLikeText(head.substr(0, 30)); },
            openBmp};
}

} // namespace fftx
