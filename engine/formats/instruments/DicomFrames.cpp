#include "formats/instruments/DicomFrames.h"

#include "core/DTypes.h"
#include "formats/RawSource.h"
#include "formats/instruments/HeaderValues.h"

#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcswap.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

constexpr Index compressedFrameLimit = Index(1) << 26;

struct DicomCodec {
    std::string_view name;
    DecodedFrame (*decode)(CodedFrame&) = nullptr;
};

DicomCodec dicomCodecOf(std::string_view syntax) {
    if (syntax == UID_RLELosslessTransferSyntax)
        return {"RLE", decodeDicomRle};
    constexpr std::string_view family = "1.2.840.10008.1.2.4.";
    const double number = syntax.starts_with(family) ? numberInField(syntax.substr(family.size())).value_or(0) : 0;
    if (number == 50 || number == 51 || number == 53 || number == 55)
        return {"JPEG", decodeDicomJpeg};
    if (number == 57 || number == 70)
        return {"lossless JPEG", decodeDicomJpeg};
    if (number == 80 || number == 81)
        return {"JPEG-LS", decodeDicomJpegLs};
    if (number == 90 || number == 91 || (number >= 201 && number <= 203))
        return {"JPEG 2000", decodeDicomJpeg2000};
    if (number >= 100 && number < 110)
        return {"MPEG video"};
    if (number >= 110 && number <= 112)
        return {"JPEG XL"};
    const DcmXfer known(std::string(syntax).c_str());
    return {number > 0 && known.getXfer() != EXS_Unknown ? known.getXferName()
                                                         : "a private or unknown transfer syntax"};
}

/// Keeps `bits` bits from `lowBit` up, and extends their sign if the target has one.
template <class Stored, class Target>
void copyStoredBits(const Array& from, Target* target, int lowBit, int bits) {
    const Shape& shape = from.shape();
    const Shape& strides = from.layout().strides;
    using Wide = std::conditional_t<std::is_signed_v<Target>, std::int64_t, std::uint64_t>;
    for (Index y = 0; y < shape[0]; ++y) {
        for (Index sample = 0; sample < shape[2]; ++sample) {
            const Stored* row = from.data<Stored>() + y * strides[0] + sample * strides[2];
            for (Index x = 0; x < shape[1]; ++x) {
                const std::uint64_t atTop = std::uint64_t(row[x * strides[1]]) << (64 - bits - lowBit);
                target[(y * shape[1] + x) * shape[2] + sample] = Target(Wide(atTop) >> (64 - bits));
            }
        }
    }
}

Array storedBitsOf(const Array& from, DType dtype, int lowBit, int bits) {
    Array values = Array::uninitialized(dtype, from.shape());
    visitDType(from.dtype(), [&]<class Stored>(Stored) {
        if constexpr (std::is_unsigned_v<Stored> || std::is_same_v<Stored, std::int32_t>) {
            visitDType(dtype, [&]<class Target>(Target) {
                if constexpr (std::is_integral_v<Target>)
                    copyStoredBits<Stored>(from, values.data<Target>(), lowBit, bits);
            });
        }
    });
    return values;
}

/// JPEG's full-range conversion.
template <class T>
void turnLumaChromaToRgb(const Array& values, int bits) {
    const double top = std::ldexp(1, bits) - 1;
    const double middle = std::ldexp(1, bits - 1);
    const auto rounded = [&](double value) { return T(std::clamp(std::floor(value + 0.5), 0.0, top)); };
    T* const end = values.data<T>() + values.size();
    for (T* pixel = values.data<T>(); pixel != end; pixel += 3) {
        const double luma = pixel[0], blue = pixel[1] - middle, red = pixel[2] - middle;
        pixel[0] = rounded(luma + 1.402 * red);
        pixel[1] = rounded(luma - (0.114 * 1.772 * blue + 0.299 * 1.402 * red) / 0.587);
        pixel[2] = rounded(luma + 1.772 * blue);
    }
}

/// Each two pixels are stored as both their lumas, then the chromas that they share.
Array withChromaRepeated(const Array& pairs, const Shape& shape) {
    Array values = Array::zeros(pairs.dtype(), shape);
    const Index width = elementBytes(pairs.dtype());
    for (Index pixel = 0; pixel < pairs.size() / 4 * 2; ++pixel) {
        const std::byte* pair = pairs.base() + pixel / 2 * 4 * width;
        std::byte* chroma = std::copy_n(pair + pixel % 2 * width, width, values.base() + pixel * 3 * width);
        std::copy_n(pair + 2 * width, 2 * width, chroma);
    }
    return values;
}

Array rowsOfFrame(const Array& frame, Index firstRow, Index rowCount) {
    return frame.sliced({{firstRow, firstRow + rowCount}});
}

} // namespace

DicomFrames::DicomFrames(std::shared_ptr<const DicomFile> file) : m_file(std::move(file)) {
    findPixels();
    if (m_pixels->getLengthField() == DCM_UndefinedLength)
        chooseDecoder();
    readLayout();
    if (m_decode)
        findFragments();
    else if (double(m_count) * double(storedBitsPerFrame()) > 8.0 * m_pixels->getLengthField())
        throw m_file->file().damaged("it has fewer pixels than its header states");
}

void DicomFrames::findPixels() {
    const DicomItem data = m_file->data();
    for (const DcmTagKey& tag : {DCM_PixelData, DCM_FloatPixelData, DCM_DoubleFloatPixelData}) {
        m_pixels = data.element(tag);
        if (m_pixels && m_pixels->getLengthField() > 0)
            return;
    }
    const char* kind = data.has(DCM_DirectoryRecordSequence) ? "DICOMDIR, an index of other files"
                                                             : dcmFindNameOfUID(data.text(DCM_SOPClassUID).c_str());
    throw m_file->file().error(
        fmt::format("is a DICOM object with no pixels{}", kind ? fmt::format(" ({})", kind) : ""),
        data.has(DCM_WaveformSequence) ? "Export its waveforms as EDF or CSV."
                                       : "Open one of the study's images instead.");
}

void DicomFrames::chooseDecoder() {
    const DicomCodec codec = dicomCodecOf(m_file->syntax());
    if (!codec.decode)
        throw m_file->file().error(
            fmt::format("is a DICOM image compressed as {}, which cannot be decoded", codec.name),
            "Export it uncompressed, or as RLE, JPEG, JPEG-LS or JPEG 2000.", ErrorCode::Unsupported);
    m_compression = codec.name;
    m_decode = codec.decode;
}

void DicomFrames::readLayout() {
    const InputFile& file = m_file->file();
    const DicomItem data = m_file->data();
    const auto whole = [&](const DcmTagKey& tag, Index least, Index most, Index fallback) {
        return wholeNumberIn(data.number(tag), least, most).value_or(fallback);
    };
    m_shape = {whole(DCM_Rows, 1, 65535, 0), whole(DCM_Columns, 1, 65535, 0), whole(DCM_SamplesPerPixel, 1, 65535, 1)};
    m_count = data.text(DCM_NumberOfFrames).empty() ? 1 : whole(DCM_NumberOfFrames, 0, 1 << 30, -1);
    m_count = m_count == 0 ? 1 : m_count;
    m_bitsAllocated = int(whole(DCM_BitsAllocated, 1, 64, 0));
    if (m_shape[0] == 0 || m_shape[1] == 0 || m_count < 0 || m_bitsAllocated == 0)
        throw file.damaged("its rows, columns, frames or bits are not stated as numbers");

    const bool isFloat = m_pixels->getTag() != DCM_PixelData;
    m_isSigned = data.number(DCM_PixelRepresentation) == 1.0 && m_bitsAllocated > 1 && m_shape[2] == 1;
    const std::optional<DType> type = numberType(isFloat ? 'f' : m_isSigned ? 'i' : 'u', (m_bitsAllocated + 7) / 8);
    const std::string colours = data.text(DCM_PhotometricInterpretation);
    m_isLumaChroma = colours.starts_with("YBR_FULL");
    const bool hasKnownColours =
        m_shape[2] == 1 || (m_shape[2] == 3 && !isFloat && m_bitsAllocated > 1 &&
                            (colours == "RGB" || colours == "YBR_RCT" || colours == "YBR_ICT" || colours.empty() ||
                             (m_isLumaChroma && m_bitsAllocated <= 16)));
    if (!type || (m_bitsAllocated % 8 != 0 && (m_bitsAllocated != 1 || isFloat)) || !hasKnownColours)
        throw file.error(
            fmt::format("is a DICOM image in a retired or unusual form, with {} samples of {} bits to a pixel",
                        m_shape[2], m_bitsAllocated),
            "Export it as monochrome or RGB, with 8 or 16 bits.", ErrorCode::Unsupported);
    m_dtype = *type;
    m_bitsStored = int(whole(DCM_BitsStored, 1, m_bitsAllocated, m_bitsAllocated));
    m_lowBit = int(whole(DCM_HighBit, m_bitsStored - 1, m_bitsAllocated - 1, m_bitsStored - 1)) + 1 - m_bitsStored;
    m_isLumaChroma = m_isLumaChroma && m_shape[2] == 3;
    // Decompressors often leave the name of the sampling that they have undone.
    m_sharesChroma = m_isLumaChroma && colours == "YBR_FULL_422" && m_shape[1] % 2 == 0 &&
                     8.0 * m_pixels->getLengthField() < double(m_count) * double(storedBitsPerFrame());
    m_isPlanar = data.number(DCM_PlanarConfiguration) == 1.0 && m_shape[2] > 1 && !m_sharesChroma;
}

void DicomFrames::findFragments() {
    const InputFile& file = m_file->file();
    if (elementCount(m_shape) > compressedFrameLimit)
        throw file.error(fmt::format("has compressed frames of more than {} values", compressedFrameLimit),
                         "Export it uncompressed.", ErrorCode::TooLarge);

    DcmPixelSequence* sequence = nullptr;
    if (auto* pixels = dynamic_cast<DcmPixelData*>(m_pixels); pixels && !isFloating(m_dtype)) {
        E_TransferSyntax syntax = EXS_Unknown;
        const DcmRepresentationParameter* parameter = nullptr;
        pixels->getOriginalRepresentationKey(syntax, parameter);
        pixels->getEncapsulatedRepresentation(syntax, parameter, sequence);
    }
    // The first item is a table of offsets, which is often empty.
    DcmObject* item = sequence ? sequence->nextInContainer(nullptr) : nullptr;
    const bool isOneEach = sequence && Index(sequence->card()) == m_count + 1;
    const auto startsStream = [&](DcmElement& fragment) {
        std::string start(std::min(fragment.getLengthField(), 8U), '\0');
        readStoredBytes(fragment, 0, std::ssize(start), start.data());
        return start.starts_with("\xFF\xD8\xFF") || start.starts_with("\xFF\x4F\xFF\x51") || start.ends_with("\fjP  ");
    };
    while (item && (item = sequence->nextInContainer(item))) {
        auto* fragment = static_cast<DcmElement*>(item);
        if (fragment->getLengthField() == DCM_UndefinedLength)
            throw file.damaged("a compressed frame has no length");
        if (m_fragments.empty() || isOneEach || (m_count > 1 && startsStream(*fragment)))
            m_fragments.emplace_back();
        m_fragments.back().push_back(fragment);
    }
    if (std::ssize(m_fragments) < m_count)
        throw file.damaged(fmt::format("it has {} of its {} frames", m_fragments.size(), m_count));
}

Index DicomFrames::storedBitsPerFrame() const {
    return m_shape[0] * m_shape[1] * (m_sharesChroma ? 2 : m_shape[2]) * m_bitsAllocated;
}

void DicomFrames::readStoredBytes(DcmElement& element, Index start, Index count, void* target) const {
    // Numbers wider than a word are stored whole, though DCMTK takes them for several words.
    const bool isWide = m_bitsAllocated > 16 && m_file->isBigEndian();
    const E_ByteOrder order = isWide ? EBO_BigEndian : EBO_LittleEndian;
    if (count > 0 && element.getPartialValue(target, Uint32(start), Uint32(count), nullptr, order).bad())
        throw m_file->file().changed();
    if (&element == m_pixels)
        swapIfNecessary(gLocalByteOrder, order, target, Uint32(count), elementBytes(m_dtype));
}

Array DicomFrames::uncompressedRows(Index frame, Index firstRow, Index rowCount) const {
    const Index width = elementBytes(m_dtype);
    const DType type = isFloating(m_dtype) ? m_dtype : numberType('u', width).value_or(m_dtype);
    const Shape shape{rowCount, m_shape[1], m_shape[2]};
    const Index rowBits = storedBitsPerFrame() / m_shape[0];
    const Index firstBit = frame * storedBitsPerFrame() + firstRow * rowBits;
    if (m_bitsAllocated == 1) {
        std::vector<std::uint8_t> bytes((firstBit % 8 + rowCount * rowBits + 7) / 8);
        readStoredBytes(*m_pixels, firstBit / 8, std::ssize(bytes), bytes.data());
        Array values = Array::uninitialized(type, shape);
        auto* target = values.data<std::uint8_t>();
        for (Index bit = firstBit % 8; bit < firstBit % 8 + rowCount * rowBits; ++bit)
            *target++ = bytes[bit / 8] >> bit % 8 & 1;
        return values;
    }
    if (m_isPlanar) {
        const Array planes = Array::uninitialized(type, {m_shape[2], m_shape[0], m_shape[1]});
        readStoredBytes(*m_pixels, frame * planes.size() * width, planes.size() * width, planes.base());
        return rowsOfFrame(withSamplesLast(planes), firstRow, rowCount);
    }
    const Array values = Array::uninitialized(type, m_sharesChroma ? Shape{rowCount, m_shape[1], 2} : shape);
    readStoredBytes(*m_pixels, firstBit / 8, values.size() * width, values.base());
    return m_sharesChroma ? withChromaRepeated(values, shape) : values;
}

DecodedFrame DicomFrames::decodedFrame(Index frame) const {
    CodedFrame coded{m_file->file(), {}, m_shape[0], m_shape[1], m_shape[2], elementBytes(m_dtype)};
    for (DcmElement* fragment : m_fragments[frame]) {
        const std::size_t done = coded.bytes.size();
        coded.bytes.resize(done + fragment->getLengthField());
        readStoredBytes(*fragment, 0, fragment->getLengthField(), coded.bytes.data() + done);
    }
    return m_decode(coded);
}

Array DicomFrames::read(Index frame, Index firstRow, Index rowCount) const {
    DecodedFrame stored = m_decode ? decodedFrame(frame) : DecodedFrame{uncompressedRows(frame, firstRow, rowCount)};
    if (isFloating(m_dtype))
        return stored.values;
    if (m_decode)
        stored.values = rowsOfFrame(stored.values, firstRow, rowCount);
    // A coder keeps no unused bits, and a lossy one may overshoot. Only a sign that it did not know of is restored.
    int bits = m_bitsStored;
    if (stored.bits)
        bits = m_isSigned && !stored.isSigned   ? std::clamp(*stored.bits, 1, bits)
               : stored.isSigned && !m_isSigned ? bits
                                                : 64;
    Array values = storedBitsOf(stored.values, m_dtype, stored.bits ? 0 : m_lowBit, bits);
    if (m_shape[2] == 3 && stored.isLumaChroma.value_or(m_isLumaChroma)) {
        if (m_dtype == DType::UInt8)
            turnLumaChromaToRgb<std::uint8_t>(values, m_bitsStored);
        else if (m_dtype == DType::UInt16)
            turnLumaChromaToRgb<std::uint16_t>(values, m_bitsStored);
    }
    return values;
}

} // namespace fftx
