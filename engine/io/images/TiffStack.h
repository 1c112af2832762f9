#pragma once

#include "core/Dataset.h"
#include "io/images/TiffFile.h"

namespace fftx {

/// What ImageJ or OME metadata says about a run of pages.
struct TiffStack {
    /// "ImageJ" or "OME"; else empty.
    std::string writer;
    /// The axes that the pages count through, slowest first, with none of length 1.
    Shape shape;
    std::vector<Axis> axes;
    Axis y{.name = "y", .unit = "px"};
    Axis x{.name = "x", .unit = "px"};
};

/// From the current page: one stack for each image that it describes, and at least one.
std::vector<TiffStack> readTiffStacks(const TiffFile& tiff);

} // namespace fftx
