#include "core/Text.h"
#include "formats/AmbiguousFile.h"
#include "formats/RawSource.h"
#include "formats/images/ImageFormats.h"

#include <QtEndian>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace fftx {
namespace {

constexpr Index mrcHeaderBytes = 1024;

/// The header's 4-byte words, numbered from 1 as in the MRC2014 specification.
class MrcHeader {
public:
    explicit MrcHeader(const InputFile& file) : m_bytes(file.bytes(0, mrcHeaderBytes)) {
        file.requireSize(mrcHeaderBytes);
        // Many programs leave the machine stamp wrong, so go by which order makes the small numbers small.
        const auto isSmall = [&](int word) { return integer(word) >= 0 && integer(word) < 65536; };
        if (!isSmall(4) || !isSmall(17) || (integer(17) == 0 && !isSmall(3)))
            byteOrder = ByteOrder::Big;
    }

    Index integer(int word) const {
        const char* at = m_bytes.data() + Index(word - 1) * 4;
        return byteOrder == ByteOrder::Big ? qFromBigEndian<qint32>(at) : qFromLittleEndian<qint32>(at);
    }
    float real(int word) const { return std::bit_cast<float>(qint32(integer(word))); }

    /// In lower case. Programs that worked on the file sign it here.
    std::string labels() const { return lowercase(std::string_view(m_bytes).substr(224)); }

    ByteOrder byteOrder = ByteOrder::Little;

private:
    std::string m_bytes;
};

StoredType mrcType(const InputFile& file, const MrcHeader& header) {
    // IMOD stamps its files, and sets a flag if their bytes are signed.
    const bool hasUnsignedBytes = header.integer(39) == 1146047817 && (header.integer(40) & 1) == 0;
    switch (header.integer(4)) {
    case 0: return {hasUnsignedBytes ? DType::UInt8 : DType::Int8};
    case 1: return {DType::Int16};
    case 2: return {DType::Float32};
    case 3: return {.part = DType::Int16, .isComplex = true};
    case 4: return {.part = DType::Float32, .isComplex = true};
    case 6: return {DType::UInt16};
    case 12: return {.part = DType::UInt16, .isHalf = true};
    default:
        throw file.error(fmt::format("is not an MRC file of a known mode (it gives {})", header.integer(4)),
                         "Save it in mode 0, 1, 2, 3, 4, 6 or 12.");
    }
}

/// Sections, rows and columns each run along one of the cell's X, Y and Z.
std::vector<Axis> mrcAxes(const MrcHeader& header) {
    std::array<Index, 3> along{header.integer(19), header.integer(18), header.integer(17)};
    constexpr std::array<Index, 3> usual{3, 2, 1};
    if (!std::is_permutation(along.begin(), along.end(), usual.begin()))
        along = usual;
    std::vector<Axis> axes;
    for (const Index cellAxis : along) {
        const Index samples = header.integer(7 + int(cellAxis));
        const float step = samples > 0 ? header.real(10 + int(cellAxis)) / float(samples) : 0;
        const bool isCalibrated = std::isnormal(step) && step > 0;
        axes.push_back(
            {std::string(1, "xyz"[cellAxis - 1]), isCalibrated ? meantNumber(step) : 1, 0, isCalibrated ? "Å" : "px"});
    }
    return axes;
}

bool hasMrcStackEnding(const InputFile& file) {
    const std::string ending = file.extension();
    return ending == "mrcs" || ending == "st" || ending == "ali" || ending == "preali";
}

/// Space group 0 means images, but programs older than MRC2014 give it to volumes too. Unset if nothing tells which.
std::optional<bool> holdsMrcImages(const InputFile& file, const MrcHeader& header, const Shape& shape) {
    const Index sectionsInCell = header.integer(10);
    if (hasMrcStackEnding(file) || sectionsInCell == 1)
        return true;
    const std::string ending = file.extension();
    const bool isCube = shape[0] == shape[1] && shape[1] == shape[2];
    const bool hasTurnedSections = header.integer(19) == 1 || header.integer(19) == 2;
    if (ending == "map" || ending == "ccp4" || ending == "rec" || isCube || hasTurnedSections ||
        header.labels().find("reconstruction") != std::string::npos)
        return false;
    // Cameras add a record for each frame, and take far fewer frames than they have rows.
    const bool followsMrc2014 = header.integer(28) / 10 == 2014;
    if (followsMrc2014 || header.integer(24) > 0 || shape[0] * 8 <= std::min(shape[1], shape[2]))
        return true;
    // Boxed particles are square.
    return shape[1] == shape[2] ? std::nullopt : std::optional(false);
}

/// For sections that can be read either way: 0 for images, or 1 for a volume.
std::size_t chooseMrcReading(const OpenRequest& request, const MrcHeader& header, std::vector<VariableInfo>& readings) {
    const std::optional<bool> holdsImages = holdsMrcImages(request.file, header, readings[0].shape);
    if (holdsImages)
        readings[*holdsImages ? 0 : 1].role = VariableRole::Measurement;
    else if (request.settings.variable.empty())
        throw AmbiguousFile(
            request.file.error("has an old MRC header, which does not say whether its sections are separate images or "
                               "one volume",
                               "Choose with --variable images or --variable volume."),
            {{"Separate images", {{"variable", "images"}}}, {"One volume", {{"variable", "volume"}}}});
    return chooseVariable(request, readings);
}

/// Space groups from 401 mark volumes of MZ sections each. 1 for any other file.
Index mrcVolumeCount(const MrcHeader& header) {
    const Index sections = header.integer(10);
    const bool isStack = header.integer(23) >= 401 && header.integer(23) <= 630;
    return isStack && sections > 0 && header.integer(3) % sections == 0 ? header.integer(3) / sections : 1;
}

OpenedFile openMrc(const OpenRequest& request) {
    const InputFile& file = request.file;
    const MrcHeader header(file);
    StoredType type = mrcType(file, header);
    type.byteOrder = header.byteOrder;
    Shape shape = checkedShape(file, {header.integer(3), header.integer(2), header.integer(1)});
    if (header.integer(24) < 0)
        throw file.damaged("its extended header has a negative size");

    std::vector<Axis> axes = mrcAxes(header);
    const Index volumes = mrcVolumeCount(header);
    const bool mayHoldImages = volumes == 1 && (header.integer(23) == 0 || hasMrcStackEnding(file));
    if (volumes > 1) {
        shape[0] /= volumes;
        shape.insert(shape.begin(), volumes);
        axes.emplace(axes.begin());
    } else if (mayHoldImages && shape[0] == 1) {
        shape.erase(shape.begin());
        axes.erase(axes.begin());
    }

    OpenedFile opened(fmt::format("MRC, mode {}", header.integer(4)),
                      rawSource(file, mrcHeaderBytes + header.integer(24), type, shape));
    opened.info.storedType = type.name();
    opened.info.axes = axes;
    if (volumes > 1) {
        opened.setBatch(0, "Volume");
    } else if (mayHoldImages && shape.size() == 3) {
        std::vector<VariableInfo> readings{{"images", shape, type.name()}, {"volume", shape, type.name()}};
        const std::size_t chosen = chooseMrcReading(request, header, readings);
        opened.setVariables(std::move(readings), chosen);
        if (chosen == 0)
            opened.setBatch(0, "Image");
    }
    for (const int word : {14, 15, 16}) {
        if (const float angle = header.real(word); angle > 0 && std::abs(angle - 90) > 0.01F) {
            opened.info.warnings.push_back(fmt::format(
                "The cell is not rectangular ({}°, {}°, {}°), so periods and angles off its axes are not physical.",
                header.real(14), header.real(15), header.real(16)));
            break;
        }
    }
    return opened;
}

} // namespace

FileFormat mrcFormat() {
    return {"mrc",
            "MRC and CCP4 maps",
            {"mrc", "map", "mrcs", "ccp4", "rec", "st", "ali"},
            [](std::string_view head) {
                return head.size() >= 212 && head.substr(208, 3) == "MAP" && !looksLikeText(head.substr(0, 96));
            },
            openMrc};
}

} // namespace fftx
