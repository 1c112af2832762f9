#pragma once

#include "io/FileFormat.h"

namespace fftx {

inline std::vector<FileFormat> instrumentFormats() {
    return {};
}

} // namespace fftx
