#include "analysis/UnitNames.h"
#include "core/Text.h"
#include "formats/Calibration.h"
#include "formats/Save.h"
#include "formats/images/TiffFile.h"

#include <QImage>
#include <QImageWriter>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace fftx {
namespace {

void requirePictureShape(const Array& image) {
    if (image.rank() != 2 || isComplex(image.dtype()) ||
        std::max(image.shape()[0], image.shape()[1]) > std::numeric_limits<int>::max() / 8)
        throw Error(ErrorCode::Usage,
                    fmt::format("Data of shape {} cannot be saved as a picture.", formatShape(image.shape())),
                    "Choose one real 2D plane, or save it as .npy.");
}

Error pictureNotWritten(const std::string& path, const std::string& reason) {
    return {ErrorCode::Output, fmt::format("\"{}\" cannot be written: {}.", path, reason),
            "Check that the folder has room, or save it as .npy."};
}

/// Returns the unit as ImageJ spells it.
std::string setTiffResolution(const TiffFile& tiff, std::uint32_t tag, const Axis& axis) {
    double step = std::abs(axis.step);
    std::string unit = isUncalibrated(axis) ? "pixel" : axis.unit;
    // The tag is a ratio of 32-bit integers, which cannot count the atoms in a metre.
    for (const char* small : {"nm", "ns"}) {
        if (const auto factor = unitFactor(unit, small); factor && step < 1e-6) {
            step *= *factor;
            unit = small;
        }
    }
    TIFFSetField(tiff.get(), tag, 1 / step);
    return unit == "µm" ? "micron" : QString::fromStdString(unit).simplified().toStdString();
}

} // namespace

void savePng16(const std::string& path, const Array& image, double black, double white) {
    requirePictureShape(image);
    QImage grey(int(image.shape()[1]), int(image.shape()[0]), QImage::Format_Grayscale16);
    if (grey.isNull())
        throw std::bad_alloc();
    for (int row = 0; row < grey.height(); ++row) {
        const Array line = image.sliced({Slice{row, row + 1}}).copy(DType::Float64);
        const auto* values = line.data<double>();
        std::transform(values, values + grey.width(), reinterpret_cast<quint16*>(grey.scanLine(row)),
                       [&](double value) {
                           const double share = (value - black) / (white - black);
                           return quint16(share > 0 ? std::lround(std::min(share, 1.0) * 65535) : 0);
                       });
    }
    writeAtomically(path, [&](QIODevice& file) {
        if (QImageWriter writer(&file, "png"); !writer.write(grey))
            throw pictureNotWritten(path, writer.errorString().toStdString());
    });
}

void saveFloatTiff(const std::string& path, const Array& image, const Axis& y, const Axis& x) {
    requirePictureShape(image);
    writeAtomically(path, [&](QIODevice& file) {
        const TiffFile tiff(file, double(image.size()) * sizeof(float) > 4e9 ? "w8" : "w");
        if (!tiff.get())
            throw pictureNotWritten(path, tiff.problem());
        TIFFSetField(tiff.get(), TIFFTAG_IMAGELENGTH, std::uint32_t(image.shape()[0]));
        TIFFSetField(tiff.get(), TIFFTAG_IMAGEWIDTH, std::uint32_t(image.shape()[1]));
        TIFFSetField(tiff.get(), TIFFTAG_SAMPLESPERPIXEL, 1);
        TIFFSetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, 32);
        TIFFSetField(tiff.get(), TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
        TIFFSetField(tiff.get(), TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
        TIFFSetField(tiff.get(), TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(tiff.get(), TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff.get(), 0));
        if (!isUncalibrated(y) || !isUncalibrated(x)) {
            const std::string description =
                fmt::format("ImageJ=1.11a\nunit={}\nyunit={}\n", setTiffResolution(tiff, TIFFTAG_XRESOLUTION, x),
                            setTiffResolution(tiff, TIFFTAG_YRESOLUTION, y));
            TIFFSetField(tiff.get(), TIFFTAG_IMAGEDESCRIPTION, description.c_str());
            TIFFSetField(tiff.get(), TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
        }
        for (Index row = 0; row < image.shape()[0]; ++row) {
            const Array line = image.sliced({Slice{row, row + 1}}).copy(DType::Float32);
            if (TIFFWriteScanline(tiff.get(), line.base(), std::uint32_t(row), 0) < 0)
                throw pictureNotWritten(path, tiff.problem());
        }
        if (!TIFFFlush(tiff.get()))
            throw pictureNotWritten(path, tiff.problem());
    });
}

} // namespace fftx
