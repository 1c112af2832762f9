#pragma once

#include "formats/FileFormat.h"

namespace fftx {

FileFormat audioFormat();
FileFormat sigmfFormat();
FileFormat rawFormat();

inline std::vector<FileFormat> recordingFormats() {
    return {audioFormat(), sigmfFormat(), rawFormat()};
}

} // namespace fftx
