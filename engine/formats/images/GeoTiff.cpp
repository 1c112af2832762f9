#include "formats/images/GeoTiff.h"

#include "analysis/UnitNames.h"
#include "formats/images/TextFields.h"

#include <QXmlStreamReader>

#include <cmath>

namespace fftx {
namespace {

enum GeoTiffTag : std::uint16_t {
    GeoPixelScale = 33550,
    GeoTransformation = 34264,
    GeoKeyDirectory = 34735,
    GdalMetadata = 42112,
    GdalNoData = 42113,
};

/// The size and name of the unit of a map's coordinates. The numbers are GeoTIFF's keys and EPSG's codes.
std::pair<double, const char*> geoTiffUnit(const std::vector<double>& directory) {
    const auto key = [&](double number) {
        for (std::size_t i = 4; i + 3 < directory.size(); i += 4) {
            if (directory[i] == number && directory[i + 1] == 0)
                return directory[i + 3];
        }
        return 0.0;
    };
    const double model = key(1024);
    const double linearUnit = key(3076);
    const double projection = key(3072);
    if (model == 2) {
        const double angularUnit = key(2054);
        const bool isWgs84 = angularUnit == 0 && key(2048) == 4326;
        return {1, angularUnit == 9102 || angularUnit == 9122 || isWgs84 ? "deg" : ""};
    }
    const bool isUtm = projection > 32600 && projection <= 32760;
    if (linearUnit == 9001 || (linearUnit == 0 && (isUtm || projection == 3857)))
        return {1, "m"};
    if (linearUnit == 9002 || linearUnit == 9003)
        return {linearUnit == 9002 ? 0.3048 : 1200.0 / 3937, "m"};
    return {1, linearUnit == 9036 ? "km" : ""};
}

} // namespace

bool readGeoTiffKeys(const TiffFile& tiff, TiffCalibration& calibration) {
    std::vector<double> scale = tiff.numbers(GeoPixelScale);
    if (const std::vector<double> matrix = tiff.numbers(GeoTransformation); scale.size() < 2 && matrix.size() == 16)
        scale = {std::hypot(matrix[0], matrix[4]), std::copysign(std::hypot(matrix[1], matrix[5]), -matrix[5])};
    if (scale.size() < 2)
        return false;
    const auto [size, unit] = geoTiffUnit(tiff.numbers(GeoKeyDirectory));
    calibration.maker = "GeoTIFF";
    calibration.setPixelSize(std::abs(scale[0]) * size, std::abs(scale[1]) * size, unit);
    calibration.y.runsUpward = scale[1] < 0;
    return true;
}

std::vector<double> gdalMissingValues(const TiffFile& tiff) {
    bool isNumber = false;
    const double value = instrumentText(tiff.bytes(GdalNoData)).toDouble(&isNumber);
    if (!isNumber)
        return {};
    // The end of single precision's range is a common mark, and is often written with too few digits.
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(std::abs(value) / largest - 1) < 1e-5)
        return {value, std::copysign(largest, value)};
    return {value};
}

bool isGeoTiffPage(const TiffFile& tiff) {
    return !tiff.numbers(GeoKeyDirectory).empty() || !tiff.bytes(GdalNoData).empty();
}

ValueScale gdalValueScale(const TiffFile& tiff) {
    const std::string metadata = tiff.bytes(GdalMetadata);
    std::vector<double> missing = gdalMissingValues(tiff);
    std::erase_if(missing, [](double value) { return std::isnan(value); });
    if (metadata.empty() && missing.empty())
        return {};
    const auto bands = std::size_t(TiffPageKind(tiff).samples);
    ValueScale scale{std::vector(bands, Packing{.missing = missing}), std::vector<std::string>(bands)};
    for (QXmlStreamReader xml(instrumentText(metadata)); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement || xml.name() != u"Item")
            continue;
        const QXmlStreamAttributes item = xml.attributes();
        const std::size_t band = item.value("sample").toUInt();
        const QString text = xml.readElementText();
        const double number = text.toDouble();
        if (band >= bands)
            continue;
        if (item.value("role") == u"scale" && std::isnormal(number))
            scale.packings[band].scale = number;
        if (item.value("role") == u"offset" && std::isnormal(number))
            scale.packings[band].offset = number;
        if (item.value("role") == u"unittype")
            scale.units[band] = unitSymbol(text.toStdString());
    }
    return scale;
}

} // namespace fftx
