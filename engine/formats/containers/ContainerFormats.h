#pragma once

#include "formats/FileFormat.h"

namespace fftx {

FileFormat npyFormat();
FileFormat npzFormat();
FileFormat matFormat();
FileFormat mat73Format();
FileFormat hdf5Format();
FileFormat netcdfFormat();

inline std::vector<FileFormat> containerFormats() {
    // A MATLAB 7.3 file is also HDF5.
    return {npyFormat(), npzFormat(), matFormat(), mat73Format(), hdf5Format(), netcdfFormat()};
}

} // namespace fftx
