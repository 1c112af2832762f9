#pragma once

#include "formats/FileFormat.h"

// These files name patients and operators. Their readers pass on numbers, units and EDF's channel labels, and no other
// text.
namespace fftx {

FileFormat dicomFormat();
FileFormat dmFormat();
FileFormat edfFormat();
FileFormat niftiFormat();

inline std::vector<FileFormat> instrumentFormats() {
    // DICOM's preamble may hold the header of any other format.
    return {dicomFormat(), dmFormat(), edfFormat(), niftiFormat()};
}

} // namespace fftx
