#pragma once

#include "formats/images/TiffSeries.h"

namespace fftx {

/// The stack's axes, then rows and columns, then the samples of a pixel if there are several.
Shape tiffSeriesShape(const TiffSeries& series, const Palette& palette);

/// The pages as they are stored, or their colours in a palette. `tiff` stands on the first of them.
std::shared_ptr<Source> tiffSource(const TiffFile& tiff, const InputFile& file, const TiffSeries& series,
                                   const Palette& palette);

} // namespace fftx
