#include "formats/instruments/DicomFile.h"

#include "core/Text.h"
#include "formats/instruments/DicomStream.h"

#include <QByteArray>
#include <QScopeGuard>
#include <QtEndian>
#include <dcmtk/dcmdata/dcdatset.h>
#include <dcmtk/dcmdata/dcdict.h>
#include <dcmtk/dcmdata/dcelem.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/oflog/oflog.h>
#include <zlib.h>

namespace fftx {
namespace {

constexpr Index deflatedDicomLimit = Index(128) << 20;

void prepareDcmtk(const InputFile& file) {
    static const bool hasDictionary = [] {
        // Its messages quote the values of elements.
        OFLog::configure(OFLogger::OFF_LOG_LEVEL);
        // Archives that did not know an element pass it on with no type.
        dcmEnableUnknownVRConversion.set(OFTrue);
        return dcmDataDict.isDictionaryLoaded();
    }();
    if (!hasDictionary)
        throw file.error("is a DICOM file, but DCMTK cannot find its dictionary",
                         "Install DCMTK's data files, or set DCMDICTPATH to its dicom.dic.", ErrorCode::Unsupported);
}

bool namesValueType(std::string_view element) {
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    return element.size() >= 6 && isCapital(element[4]) && isCapital(element[5]);
}

/// With no signature to go by, the file must start with a chain of elements of the first groups, in rising order.
bool startsWithElements(std::string_view head, bool isBigEndian) {
    const auto number = [&]<class T>(T, std::size_t at) -> std::uint32_t {
        return isBigEndian ? qFromBigEndian<T>(&head[at]) : qFromLittleEndian<T>(&head[at]);
    };
    std::uint32_t previous = 0;
    std::size_t at = 0;
    // The data set may be encoded differently from group 2, which comes before it.
    for (int element = 0; element < (previous >> 16 == 2 ? 2 : 4); ++element) {
        if (at + 12 > head.size())
            return false;
        const std::uint32_t group = number(quint16(), at);
        const std::uint32_t tag = group << 16 | number(quint16(), at + 2);
        if (tag <= previous || (element == 0 ? group != 2 && group != 8 : group > 0x28))
            return false;
        previous = tag;
        const std::string_view type = head.substr(at + 4, 2);
        const bool isLong = type == "OB" || type == "SQ" || type == "UN";
        const bool isTyped = namesValueType(head.substr(at));
        const std::uint32_t length = !isTyped ? number(quint32(), at + 4)
                                     : isLong ? number(quint32(), at + 8)
                                              : number(quint16(), at + 6);
        if (length == 0xFFFFFFFF)
            return element >= 2 && head.find("1.2.840.10008") != std::string_view::npos;
        at += (isLong ? 12 : 8) + std::size_t(length);
    }
    return head.find("1.2.840.10008") != std::string_view::npos || head.find("ACR-NEMA") != std::string_view::npos;
}

bool hasDicomSignature(std::string_view head, std::size_t at) {
    return head.size() >= at + 6 && head.substr(at, 4) == "DICM" && (head[at + 4] == '\0' || head[at + 5] == '\0');
}

/// DCMTK would inflate it too, but would then allocate whatever length an element claims.
InputFile inflatedDataSet(const InputFile& file, Index start) {
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        throw std::bad_alloc();
    const auto ending = qScopeGuard([&] { inflateEnd(&stream); });
    constexpr Index piece = Index(1) << 18;
    std::string packed;
    QByteArray bytes;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (stream.avail_in == 0) {
            packed = file.bytes(start + Index(stream.total_in), piece);
            stream.next_in = reinterpret_cast<Bytef*>(packed.data());
            stream.avail_in = uInt(packed.size());
        }
        bytes.resize(Index(stream.total_out) + piece);
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data()) + stream.total_out;
        stream.avail_out = piece;
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            throw file.damaged("its deflated data cannot be unpacked");
        if (Index(stream.total_out) > deflatedDicomLimit)
            throw file.error("is a deflated DICOM file that unpacks past the limit of " +
                                 formatBytes(deflatedDicomLimit),
                             "Save it uncompressed, for example with dcmconv +te.", ErrorCode::TooLarge);
    }
    bytes.resize(Index(stream.total_out));
    return {file.name(), bytes};
}

} // namespace

bool DicomFile::recognises(std::string_view head) {
    return hasDicomSignature(head, 128) || hasDicomSignature(head, 0) || startsWithElements(head, false) ||
           startsWithElements(head, true);
}

DicomFile::DicomFile(const InputFile& file) : m_file(file), m_data(std::make_unique<DcmDataset>()) {
    prepareDcmtk(file);
    const Index start = readMetaInformation();
    if (m_syntax == UID_DeflatedExplicitVRLittleEndianTransferSyntax)
        readDataSet(inflatedDataSet(file, start), 0);
    else
        readDataSet(file, start);
    m_sharedGroups = data().first(DCM_SharedFunctionalGroupsSequence);
    m_frameGroups = data().items(DCM_PerFrameFunctionalGroupsSequence);
}

DicomFile::~DicomFile() = default;

Index DicomFile::readMetaInformation() {
    const std::string head = m_file.bytes(0, 4096);
    const Index start = hasDicomSignature(head, 128) ? 132 : hasDicomSignature(head, 0) ? 4 : 0;
    const std::string group = m_file.bytes(start, 2);
    using namespace std::string_view_literals;
    if (start == 0 && group != "\2\0"sv && group != "\10\0"sv && group != "\0\10"sv)
        throw m_file.error("does not start as a DICOM file does", "Export it again as a standard DICOM file.");
    if (group != "\2\0"sv)
        return start;

    DicomStream stream(m_file, start);
    DcmMetaInfo meta;
    meta.transferInit();
    const OFCondition status = meta.read(stream);
    meta.transferEnd();
    stream.rethrowFault();
    if (status.bad())
        throw m_file.damaged("its DICOM header cannot be read");
    m_syntax = DicomItem(&meta).text(DCM_TransferSyntaxUID);
    return stream.position();
}

void DicomFile::readDataSet(const InputFile& bytes, Index start) {
    // The first element shows the encoding, which some files state wrongly or not at all.
    const std::string first = bytes.bytes(start, 6);
    E_TransferSyntax encoding = EXS_LittleEndianImplicit;
    if (namesValueType(first)) {
        const bool isBig = m_syntax == UID_BigEndianExplicitTransferSyntax || (first[0] == '\0' && first[1] == '\10');
        // To the parser, all compressed syntaxes are alike, including those that are newer than it is.
        const bool isCompressed =
            m_syntax.starts_with("1.2.840.10008.1.2.4") || m_syntax == UID_RLELosslessTransferSyntax;
        encoding = isBig ? EXS_BigEndianExplicit : isCompressed ? EXS_JPEG2000 : EXS_LittleEndianExplicit;
    }

    DicomStream stream(bytes, start);
    m_data->transferInit();
    const OFCondition status = m_data->read(stream, encoding);
    // Whatever follows the pixels does not matter.
    const DcmElement* pixels = data().element(DCM_PixelData);
    const bool hasWholePixels = pixels && pixels->transferState() == ERW_ready;
    m_data->transferEnd();
    const bool isPixelsLast = pixels && m_data->getElement(m_data->card() - 1) == pixels;
    if (!hasWholePixels || isPixelsLast)
        stream.rethrowFault();
    if (status.bad() && !hasWholePixels)
        throw m_file.damaged("its DICOM elements cannot be followed to their end");
}

DicomItem DicomFile::data() const {
    return DicomItem(m_data.get());
}

bool DicomFile::isBigEndian() const {
    return m_data->getOriginalXfer() == EXS_BigEndianExplicit;
}

DicomItem DicomFile::holderOf(const DcmTagKey& tag, const DcmTagKey& group, Index frame) const {
    for (const DicomItem& groups :
         {frame < std::ssize(m_frameGroups) ? m_frameGroups[frame] : DicomItem(), m_sharedGroups}) {
        if (const DicomItem item = groups.first(group); item.has(tag))
            return item;
    }
    return data();
}

} // namespace fftx
