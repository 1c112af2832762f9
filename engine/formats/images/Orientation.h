#pragma once

#include "formats/FileFormat.h"

namespace fftx {

/// From an EXIF block, starting at its TIFF header. 1, which is upright, if it states none.
int exifOrientation(std::string_view block);

/// Turns the axes `rowAxis` and the next upright, by the code that TIFF and EXIF share. Steps follow their pixels.
void orientPicture(OpenedFile& opened, int rowAxis, int orientation);

} // namespace fftx
