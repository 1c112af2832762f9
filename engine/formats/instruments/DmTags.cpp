#include "formats/instruments/DmTags.h"

#include "formats/instruments/BufferedFile.h"
#include "formats/instruments/HeaderValues.h"

#include <QString>
#include <QtEndian>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace fftx {
namespace {

constexpr int dmDepthLimit = 64;
constexpr Index dmTagLimit = 2'000'000;
constexpr Index dmGroupMark = 20;
constexpr Index dmValueMark = 21;

std::optional<DType> dmNumberType(Index code) {
    using enum DType;
    constexpr std::array types{Int16, Int32, UInt16, UInt32, Float32, Float64, UInt8, Int8, Int8, Int64, UInt64};
    return code >= 2 && code < 2 + std::ssize(types) ? std::optional(types[code - 2]) : std::nullopt;
}

/// The structure is big-endian, whatever the order of the values.
class DmParser {
public:
    DmParser(const InputFile& file, int version)
        : m_file(file), m_countBytes(version == 4 ? 8 : 4), m_position(8 + m_countBytes) {}

    void readGroup(DmTag& group, int depth) {
        if (depth > dmDepthLimit)
            throw m_file.file().damaged(fmt::format("its tags are nested more than {} deep", dmDepthLimit));
        skip(2);
        for (Index left = next(m_countBytes); left > 0; --left) {
            if (++m_tags > dmTagLimit)
                throw m_file.file().error(fmt::format("has more than {} tags", dmTagLimit),
                                          "Export the image as TIFF or MRC.", ErrorCode::TooLarge);
            const Index mark = next(1);
            if (mark == 0)
                return;
            DmTag& tag = group.children.emplace_back();
            tag.name.resize(next(2));
            m_file.read(skip(double(tag.name.size())), std::ssize(tag.name), tag.name.data());
            // DM4 states the tag's size, which other programs that write it often leave wrong.
            skip(m_countBytes == 8 ? 8 : 0);
            if (mark == dmGroupMark)
                readGroup(tag, depth + 1);
            else if (mark == dmValueMark && next(4) == 0x25252525)
                readValue(tag);
            else
                throw unknownTag();
        }
    }

private:
    void readValue(DmTag& tag) {
        m_typeWords = next(m_countBytes);
        const double bytes = readType(tag, 0);
        skip(double(m_typeWords) * double(m_countBytes));
        tag.start = skip(bytes);
        tag.bytes = Index(bytes);
    }

    /// Returns the size of a value of the type.
    double readType(DmTag& tag, int depth) {
        constexpr Index structure = 15, text = 18, array = 20;
        const Index code = nextTypeWord();
        if (const std::optional<DType> type = dmNumberType(code)) {
            tag.type = type;
            return double(elementBytes(*type));
        }
        if (code == text) {
            tag.type = DType::UInt8;
            return double(nextTypeWord());
        }
        if (depth > 4 || (code != array && code != structure))
            throw unknownTag();
        if (code == array) {
            const double each = readType(tag, depth + 1);
            return each * double(nextTypeWord());
        }
        // The structure and each field start with the length of a name, which is never stored.
        nextTypeWord();
        double bytes = 0;
        for (Index fields = nextTypeWord(); fields > 0; --fields) {
            nextTypeWord();
            bytes += readType(tag, depth + 1);
        }
        tag.type.reset();
        return bytes;
    }

    Index nextTypeWord() {
        if (--m_typeWords < 0)
            throw unknownTag();
        return next(m_countBytes);
    }

    Index next(Index width) {
        std::array<char, 8> bytes{};
        m_file.read(skip(double(width)), width, bytes.data() + 8 - width);
        const auto number = qFromBigEndian<qint64>(bytes.data());
        if (number < 0)
            throw unknownTag();
        return number;
    }

    /// Returns where the bytes start.
    Index skip(double bytes) {
        m_file.file().requireSize(double(m_position) + bytes);
        return std::exchange(m_position, m_position + Index(bytes));
    }

    Error unknownTag() const { return m_file.file().damaged(fmt::format("there is no tag at byte {}", m_position)); }

    BufferedFile m_file;
    Index m_countBytes;
    Index m_position;
    Index m_typeWords = 0;
    Index m_tags = 0;
};

const DmTag absentDmTag;

} // namespace

const DmTag& DmTag::operator[](std::string_view childName) const {
    const auto found = std::ranges::find(children, childName, &DmTag::name);
    return found == children.end() ? absentDmTag : *found;
}

const DmTag& DmTag::child(std::size_t index) const {
    return index < children.size() ? children[index] : absentDmTag;
}

bool DmTags::recognises(std::string_view head) {
    if (head.size() < 32)
        return false;
    const auto version = qFromBigEndian<quint32>(head.data());
    const std::size_t countBytes = version == 4 ? 8 : 4;
    const char firstMark = head[10 + 2 * countBytes];
    return (version == 3 || version == 4) && qFromBigEndian<quint32>(&head[4 + countBytes]) <= 1 &&
           std::uint8_t(head[8 + countBytes] | head[9 + countBytes]) <= 1 &&
           (firstMark == dmGroupMark || firstMark == dmValueMark);
}

DmTags::DmTags(const InputFile& file) : m_file(file) {
    const std::string head = file.bytes(0, 32);
    if (!recognises(head))
        throw file.error("is not a Gatan DM3 or DM4 file", "Save it from DigitalMicrograph in one of those formats.");
    m_version = qFromBigEndian<qint32>(head.data());
    m_byteOrder = head[m_version == 4 ? 15 : 11] == 1 ? ByteOrder::Little : ByteOrder::Big;
    DmParser(file, m_version).readGroup(m_root, 0);
}

Array DmTags::values(const DmTag& tag, DType type) const {
    const Shape shape{tag.bytes / elementBytes(type)};
    return rawSource(m_file, tag.start, {.part = type, .byteOrder = m_byteOrder}, shape)->read(Block::whole(shape), {});
}

std::optional<double> DmTags::number(const DmTag& tag) const {
    if (!tag.type || tag.bytes != elementBytes(*tag.type))
        return std::nullopt;
    const double value = values(tag, *tag.type).value({0}).real();
    if (!std::isfinite(value))
        return std::nullopt;
    return tag.type == DType::Float32 ? meantNumber(float(value)) : value;
}

std::string DmTags::shortText(const DmTag& tag) const {
    if (tag.bytes == 0 || tag.bytes > 48)
        return {};
    if (tag.type != DType::UInt16)
        return tag.type == DType::UInt8 ? textInField(m_file.bytes(tag.start, tag.bytes)) : "";
    const Array letters = values(tag, DType::UInt16);
    return textInField(QString(reinterpret_cast<const QChar*>(letters.base()), letters.size()).toStdString());
}

} // namespace fftx
