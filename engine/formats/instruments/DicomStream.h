#pragma once

#include "formats/instruments/BufferedFile.h"

#include <dcmtk/dcmdata/dcistrma.h>

namespace fftx {

/// Lets DCMTK read an InputFile, and stops it before a bad file can exhaust the stack or the memory.
class DicomStream final : public DcmInputStream {
public:
    DicomStream(const InputFile& file, Index start);

    Index position() const { return m_bytes.position; }
    /// Throws whatever stopped the reading. Exceptions cannot pass through DCMTK.
    void rethrowFault() const;

    /// DCMTK leaves long values in the file, and comes back for them through this.
    DcmInputStreamFactory* newFactory() const override;
    /// DCMTK calls it before each element.
    void mark() override;

private:
    struct Bytes final : DcmProducer {
        Bytes(const InputFile& input, Index start) : file(input), position(start) {}

        OFBool good() const override { return !fault; }
        OFCondition status() const override;
        OFBool eos() override { return avail() == 0; }
        offile_off_t avail() override;
        offile_off_t read(void* target, offile_off_t count) override;
        offile_off_t skip(offile_off_t count) override;
        void putback(offile_off_t count) override { position -= count; }

        BufferedFile file;
        Index position;
        std::optional<Error> fault;
    };

    Bytes m_bytes;
    Index m_stackTop;
    Index m_elements = 0;
};

} // namespace fftx
