#pragma once

#include "formats/FileFormat.h"

namespace fftx {

FileFormat pngFormat();
FileFormat jpegFormat();
FileFormat bmpFormat();
FileFormat tiffFormat();
FileFormat fitsFormat();
FileFormat mrcFormat();

inline std::vector<FileFormat> imageFormats() {
    return {pngFormat(), jpegFormat(), bmpFormat(), tiffFormat(), fitsFormat(), mrcFormat()};
}

} // namespace fftx
