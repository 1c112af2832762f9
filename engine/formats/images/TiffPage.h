#pragma once

#include "formats/RawSource.h"
#include "formats/images/Pictures.h"
#include "formats/images/TiffFile.h"

namespace fftx {

/// What pages must share to form a stack.
struct TiffPageKind {
    Index rows = 0;
    Index columns = 0;
    Index samples = 1;
    int bits = 1;
    int sampleFormat = SAMPLEFORMAT_UINT;
    int photometric = PHOTOMETRIC_MINISBLACK;

    /// Of the current page.
    explicit TiffPageKind(const TiffFile& tiff);
    /// Unset for a type that cannot be read. Depths that fill no whole type are widened.
    std::optional<StoredType> storedType() const;
    bool operator==(const TiffPageKind&) const = default;
};

/// Throws unless the file holds all of the current page.
void requireWholeTiffPage(const TiffFile& tiff, const InputFile& file);

/// Decodes some rows of the current page, as (rows, columns, samples).
Array readTiffRows(const TiffFile& tiff, const InputFile& file, Index firstRow, Index rowCount,
                   const Progress& progress);

/// Of the current page; empty if it has none, or one of more than 256 colours.
Palette tiffPalette(const TiffFile& tiff);

} // namespace fftx
