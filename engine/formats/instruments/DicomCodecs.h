#pragma once

#include "formats/InputFile.h"

// The decoders of compressed DICOM frames. Each checks the stream's own size against the frame's before it allocates.
namespace fftx {

struct CodedFrame {
    const InputFile& file;
    std::string bytes;
    Index rows = 0;
    Index columns = 0;
    Index samples = 1;
    Index sampleBytes = 1;

    void requireLayout(Index codedRows, Index codedColumns, Index codedSamples) const {
        if (codedRows != rows || codedColumns != columns || codedSamples != samples)
            throw file.damaged("a compressed frame differs in size from what the header states");
    }
    Error undecodable(const std::string& codec) const {
        return file.damaged("a " + codec + " frame cannot be decoded");
    }
};

struct DecodedFrame {
    /// Integers of any type, in any layout: (rows, columns, samples).
    Array values;
    /// How many of their bits count, if the stream says.
    std::optional<int> bits;
    /// The stream has a sign of its own, which is applied.
    bool isSigned = false;
    /// Whether colours are luma and chroma, if the stream says.
    std::optional<bool> isLumaChroma;
};

DecodedFrame decodeDicomRle(CodedFrame& frame);
DecodedFrame decodeDicomJpeg(CodedFrame& frame);
DecodedFrame decodeDicomJpegLs(CodedFrame& frame);
DecodedFrame decodeDicomJpeg2000(CodedFrame& frame);

/// Views an array of (samples, rows, columns) as (rows, columns, samples).
inline Array withSamplesLast(const Array& planes) {
    const Shape& shape = planes.shape();
    return planes.viewed({{shape[1], shape[2], shape[0]}, {shape[2], 1, shape[1] * shape[2]}});
}

} // namespace fftx
