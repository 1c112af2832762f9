#pragma once

#include "formats/images/TiffCalibration.h"

// What GeoTIFF's keys and GDAL's tags say of the current page.
namespace fftx {

bool isGeoTiffPage(const TiffFile& tiff);

/// False, with nothing changed, if the page has no scale.
bool readGeoTiffKeys(const TiffFile& tiff, TiffCalibration& calibration);

/// The stored numbers that mean no data. The last is the one to write.
std::vector<double> gdalMissingValues(const TiffFile& tiff);

ValueScale gdalValueScale(const TiffFile& tiff);

} // namespace fftx
