#pragma once

#include "io/FileFormat.h"

namespace fftx {

FileFormat npyFormat();
FileFormat npzFormat();
FileFormat matFormat();
FileFormat mat73Format();
FileFormat hdf5Format();

inline std::vector<FileFormat> containerFormats() {
    return {npyFormat(), npzFormat(), matFormat(), mat73Format(), hdf5Format()};
}

} // namespace fftx
