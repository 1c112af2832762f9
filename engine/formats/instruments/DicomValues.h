#pragma once

#include "formats/SourceViews.h"
#include "formats/instruments/DicomFrames.h"

namespace fftx {

struct DicomLookup {
    /// The stored number that the first entry stands for.
    int first = 0;
    std::vector<std::uint16_t> entries;
};

/// What the stored numbers of a DICOM image stand for.
struct DicomValues {
    DicomValues(const DicomFile& file, const DicomFrames& frames);

    /// Three for a palette, or one that takes the place of a rescale.
    std::vector<DicomLookup> lookups;
    /// One for each frame, or one for all. The padding value is missing.
    std::vector<Packing> packings;
    /// The least and the greatest stored number that only pad the picture, if they differ.
    std::optional<std::pair<int, int>> paddingRange;
    std::string unit;
};

} // namespace fftx
