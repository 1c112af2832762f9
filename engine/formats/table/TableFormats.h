#pragma once

#include "formats/FileFormat.h"

namespace fftx {

FileFormat tableFormat();
FileFormat workbookFormat();

inline std::vector<FileFormat> tableFormats() {
    return {tableFormat(), workbookFormat()};
}

} // namespace fftx
