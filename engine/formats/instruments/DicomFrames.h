#pragma once

#include "formats/instruments/DicomCodecs.h"
#include "formats/instruments/DicomFile.h"

namespace fftx {

/// The stored numbers of a DICOM image, a frame at a time.
class DicomFrames {
public:
    /// Throws if there are no pixels, or if their form cannot be read.
    explicit DicomFrames(std::shared_ptr<const DicomFile> file);

    Index count() const { return m_count; }
    /// (rows, columns, samples)
    const Shape& shape() const { return m_shape; }
    DType dtype() const { return m_dtype; }
    /// "JPEG 2000"; empty if there is none.
    std::string_view compression() const { return m_compression; }
    /// A 16-bit word from the header that stands for a stored number, with the sign that those have.
    int storedNumber(std::uint16_t word) const { return m_isSigned ? int(std::int16_t(word)) : int(word); }

    /// Packed (rowCount, columns, samples), without unused bits. Colours are red, green and blue.
    Array read(Index frame, Index firstRow, Index rowCount) const;

private:
    void findPixels();
    void chooseDecoder();
    void readLayout();
    void findFragments();
    Index storedBitsPerFrame() const;
    void readStoredBytes(DcmElement& element, Index start, Index count, void* target) const;
    Array uncompressedRows(Index frame, Index firstRow, Index rowCount) const;
    DecodedFrame decodedFrame(Index frame) const;

    std::shared_ptr<const DicomFile> m_file;
    DcmElement* m_pixels = nullptr;
    Index m_count = 1;
    Shape m_shape;
    DType m_dtype = DType::UInt8;
    int m_bitsAllocated = 0;
    int m_bitsStored = 0;
    int m_lowBit = 0;
    bool m_isSigned = false;
    bool m_isPlanar = false;
    bool m_isLumaChroma = false;
    bool m_sharesChroma = false;

    std::string_view m_compression;
    DecodedFrame (*m_decode)(CodedFrame&) = nullptr;
    /// Of each compressed frame.
    std::vector<std::vector<DcmElement*>> m_fragments;
};

} // namespace fftx
