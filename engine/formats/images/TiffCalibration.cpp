#include "formats/images/TiffCalibration.h"

#include <cmath>

namespace fftx {
namespace {

/// They offer round numbers of dots to the inch. A multiple of 127 is a round metric size instead.
bool isPrinterOrScanner(double dotsPerInch) {
    const auto isMultipleOf = [&](double step) { return std::abs(std::remainder(dotsPerInch, step)) < 0.02; };
    return dotsPerInch <= 19200 && (isMultipleOf(20) || isMultipleOf(50)) && !isMultipleOf(127);
}

} // namespace

void TiffCalibration::setPixelSize(double width, double height, const QString& unit) {
    calibrateTiffAxis(x, width, unit);
    calibrateTiffAxis(y, height > 0 ? height : width, unit);
}

void calibrateTiffAxis(Axis& axis, double step, const QString& unit, double origin) {
    const Axis spaced = spacedAxis(axis.name, step, unit.trimmed().toStdString());
    if (spaced.unit == "px" || spaced.unit.empty())
        return;
    axis = spaced;
    axis.origin = std::isnormal(origin) ? origin : 0;
}

double tiffPixelSize(const TiffFile& tiff, std::uint32_t tag, double length) {
    // libtiff gives the resolution in single precision, so more than 7 digits would be noise.
    const auto resolution = double(tiff.tag<float>(tag));
    return resolution > 0 ? QString::number(length / resolution, 'g', 7).toDouble() : 0;
}

void readTiffResolution(const TiffFile& tiff, TiffCalibration& calibration) {
    const auto unit = tiff.tag<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    const auto resolution = double(tiff.tag<float>(TIFFTAG_XRESOLUTION));
    const auto take = [&](double length, const char* lengthUnit) {
        calibration.setPixelSize(tiffPixelSize(tiff, TIFFTAG_XRESOLUTION, length),
                                 tiffPixelSize(tiff, TIFFTAG_YRESOLUTION, length), lengthUnit);
    };
    if (unit == RESUNIT_CENTIMETER && resolution >= 500)
        take(1, "cm");
    if (unit == RESUNIT_INCH && resolution >= 1270 && !isPrinterOrScanner(resolution))
        take(25400, "µm");
}

} // namespace fftx
