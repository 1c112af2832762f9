#include "formats/instruments/DicomStream.h"

#include <dcmtk/dcmdata/dcerror.h>
#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

constexpr Index dicomElementLimit = 4'000'000;
/// DCMTK recurses into sequences without a limit. This allows some 50 levels.
constexpr Index dicomStackLimit = Index(128) << 10;

Index stackPosition() {
    return Index(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)));
}

class DicomStreamFactory final : public DcmInputStreamFactory {
public:
    DicomStreamFactory(InputFile file, Index start) : m_file(std::move(file)), m_start(start) {}

    DcmInputStream* create() const override { return new DicomStream(m_file, m_start); }
    DcmInputStreamFactory* clone() const override { return new DicomStreamFactory(*this); }
    DcmInputStreamFactoryType ident() const override { return DFT_DcmInputTempFileStreamFactory; }

private:
    InputFile m_file;
    Index m_start;
};

} // namespace

DicomStream::DicomStream(const InputFile& file, Index start)
    : DcmInputStream(&m_bytes), m_bytes(file, start), m_stackTop(stackPosition()) {}

void DicomStream::rethrowFault() const {
    if (m_bytes.fault)
        throw Error(*m_bytes.fault);
}

DcmInputStreamFactory* DicomStream::newFactory() const {
    return new DicomStreamFactory(m_bytes.file.file(), m_bytes.position);
}

void DicomStream::mark() {
    DcmInputStream::mark();
    const InputFile& file = m_bytes.file.file();
    if (std::abs(stackPosition() - m_stackTop) > dicomStackLimit)
        m_bytes.fault = file.damaged("its sequences are nested too deeply");
    if (++m_elements > dicomElementLimit)
        m_bytes.fault = file.error(fmt::format("has more than {} DICOM elements", dicomElementLimit),
                                   "Export fewer frames.", ErrorCode::TooLarge);
}

OFCondition DicomStream::Bytes::status() const {
    return fault ? EC_InvalidStream : EC_Normal;
}

offile_off_t DicomStream::Bytes::avail() {
    return fault ? 0 : std::max<Index>(0, file.file().size() - position);
}

offile_off_t DicomStream::Bytes::read(void* target, offile_off_t count) {
    count = std::min(count, avail());
    try {
        if (count > 0)
            file.read(position, count, target);
    } catch (const Error& error) {
        fault = error;
        return 0;
    }
    position += count;
    return count;
}

offile_off_t DicomStream::Bytes::skip(offile_off_t count) {
    if (count > avail() && !fault)
        fault = file.file().damaged("it ends in the middle of a value");
    count = std::min(count, avail());
    position += count;
    return count;
}

} // namespace fftx
