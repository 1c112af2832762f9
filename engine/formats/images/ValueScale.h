#pragma once

#include "formats/FileFormat.h"
#include "formats/SourceViews.h"

namespace fftx {

/// What the stored numbers of a picture stand for.
struct ValueScale {
    /// One for all, or one for each band along the last axis. Likewise the units.
    std::vector<Packing> packings;
    std::vector<std::string> units;
    /// For a curve in place of the packings: the value of each unsigned number that can be stored.
    std::vector<double> table;

    bool changesValues() const;
};

void applyValueScale(OpenedFile& opened, const ValueScale& scale);

} // namespace fftx
