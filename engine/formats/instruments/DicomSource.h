#pragma once

#include "formats/instruments/DicomValues.h"

namespace fftx {

/// The shape is `frameShape`, then rows and columns, then three colours if there are any. `frameOrder` lists the
/// file's frames in that shape's C order; it is empty if they are in order already.
std::shared_ptr<Source> dicomSource(DicomFrames frames, DicomValues values, const Shape& frameShape,
                                    std::vector<Index> frameOrder);

} // namespace fftx
