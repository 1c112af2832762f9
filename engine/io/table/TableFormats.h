#pragma once

#include "io/FileFormat.h"

namespace fftx {

FileFormat tableFormat();

inline std::vector<FileFormat> tableFormats() {
    return {tableFormat()};
}

} // namespace fftx
