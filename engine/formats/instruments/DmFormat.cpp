#include "analysis/UnitNames.h"
#include "formats/SourceViews.h"
#include "formats/instruments/DmTags.h"
#include "formats/instruments/HeaderValues.h"
#include "formats/instruments/InstrumentFormats.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {
namespace {

struct DmImage {
    const DmTag* tag = nullptr;
    Index dataType = 0;
    /// Slowest axis first, without those of length 1 and the colours.
    Shape shape;
    /// The file's number for each of these axes: 0 is x.
    std::vector<std::size_t> dimensions;

    bool isColour() const { return dataType == 8 || dataType == 23; }
    bool isPackedTransform() const { return dataType == 5 || dataType == 27 || dataType == 28; }
};

std::optional<StoredType> dmStoredType(Index dataType) {
    switch (dataType) {
    case 1: return StoredType{DType::Int16};
    case 2: return StoredType{DType::Float32};
    case 3: return StoredType{.part = DType::Float32, .isComplex = true};
    case 6:
    case 8:
    case 14:
    case 23: return StoredType{DType::UInt8};
    case 7: return StoredType{DType::Int32};
    case 9: return StoredType{DType::Int8};
    case 10: return StoredType{DType::UInt16};
    case 11: return StoredType{DType::UInt32};
    case 12: return StoredType{DType::Float64};
    case 13: return StoredType{.part = DType::Float64, .isComplex = true};
    case 39: return StoredType{DType::Int64};
    case 40: return StoredType{DType::UInt64};
    default: return std::nullopt;
    }
}

DmImage dmImageAt(const InputFile& file, const DmTags& tags, const DmTag& tag) {
    const DmTag& data = tag["ImageData"];
    DmImage image{&tag, wholeNumberIn(tags.number(data["DataType"]), 0, 1000).value_or(0)};
    const std::vector<DmTag>& lengths = data["Dimensions"].children;
    for (std::size_t dimension = lengths.size(); dimension-- > 0;) {
        const std::optional<Index> length = wholeNumberIn(tags.number(lengths[dimension]), 0, Index(1) << 48);
        if (!length)
            throw file.damaged("an image has an impossible size");
        if (*length != 1 || (dimension == 0 && image.shape.empty())) {
            image.shape.push_back(*length);
            image.dimensions.push_back(dimension);
        }
    }
    return image;
}

std::shared_ptr<Source> dmSource(const InputFile& file, const DmTags& tags, const DmImage& image) {
    std::optional<StoredType> type = dmStoredType(image.dataType);
    if (!type)
        throw file.error(
            image.isPackedTransform()
                ? "holds a Fourier transform in Gatan's packed complex form"
                : fmt::format("holds an image of Gatan's data type {}, which cannot be read", image.dataType),
            "Open the image that it was made from, or change its type in DigitalMicrograph to real or "
            "complex.",
            ErrorCode::Unsupported);
    type->byteOrder = tags.byteOrder();
    Shape shape = image.shape;
    if (image.isColour())
        shape.push_back(4);
    shape = checkedShape(file, shape);
    const DmTag& data = (*image.tag)["ImageData"]["Data"];
    if (valueCountOf(shape) * double(type->bytes()) != double(data.bytes))
        throw file.damaged("an image's values do not match its size");
    std::shared_ptr<Source> source = rawSource(file, data.start, *type, shape);
    if (!image.isColour())
        return source;

    // A colour is one 32-bit number: an unused byte, red, green and blue, from the top.
    const bool isBlueFirst = tags.byteOrder() == ByteOrder::Little;
    Block colours = Block::whole(shape);
    colours.start.back() = isBlueFirst ? 0 : 1;
    colours.count.back() = 3;
    std::vector<AxisSource> axes(shape.size());
    for (int axis = 0; axis < std::ssize(axes); ++axis)
        axes[axis] = {axis, isBlueFirst && axis + 1 == std::ssize(axes)};
    return rearrangedSource(croppedSource(source, colours), axes);
}

std::string dmAxisName(std::size_t dimension, std::size_t rank, const std::string& unit) {
    if (unit.ends_with("eV"))
        return "energy";
    if (unitFactor(unit, "s"))
        return "time";
    // In four dimensions, each point of one grid holds a picture.
    const auto names = rank == 4 ? std::array{"x", "y", "outer x", "outer y"} : std::array{"x", "y", "z", "w"};
    const std::string name = dimension < names.size() ? names[dimension] : fmt::format("axis {}", dimension);
    return unit.starts_with("1/") ? name + " frequency" : name;
}

/// Element i lies at (i - Origin) * Scale.
void describeDmAxes(OpenedFile& opened, const DmTags& tags, const DmImage& image) {
    const DmTag& calibrations = (*image.tag)["ImageData"]["Calibrations"]["Dimension"];
    const DmTag& about = (*image.tag)["ImageTags"]["Meta Data"];
    const bool holdsSpectra = tags.shortText(about["Format"]) == "Spectrum";
    for (int axis = 0; axis < std::ssize(image.dimensions); ++axis) {
        const std::size_t dimension = image.dimensions[axis];
        const DmTag& calibration = calibrations.child(dimension);
        const std::string unit = unitSymbol(tags.shortText(calibration["Units"]));
        const double scale = tags.number(calibration["Scale"]).value_or(0);
        const double origin = -tags.number(calibration["Origin"]).value_or(0) * std::abs(scale);
        Axis& described = opened.info.axes[axis];
        described = spacedAxis(dmAxisName(dimension, image.shape.size(), unit), std::abs(scale), unit);
        if (described.unit != "px") {
            described.origin = std::isnormal(origin) ? origin : 0;
        } else if (axis == 0 && holdsSpectra && dimension == 1) {
            described = {};
            opened.setBatch(axis, "Spectrum");
        } else if (axis == 0 && image.shape.size() == 3 && tags.shortText(about["Format"]) != "Spectrum image") {
            described = {};
            opened.setBatch(axis, "Frame");
        }
    }
}

OpenedFile openDm(const OpenRequest& request) {
    const InputFile& file = request.file;
    const DmTags tags(file);
    std::set<double> thumbnails;
    for (const DmTag& thumbnail : tags.root()["Thumbnails"].children)
        thumbnails.insert(tags.number(thumbnail["ImageIndex"]).value_or(-1));

    // The images' own names are free text, so they are numbered instead.
    std::vector<DmImage> images;
    std::vector<VariableInfo> variables;
    std::array<int, 2> counts{};
    const std::vector<DmTag>& list = tags.root()["ImageList"].children;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const DmImage image = dmImageAt(file, tags, list[i]);
        if (image.shape.empty())
            continue;
        const bool isThumbnail = thumbnails.contains(double(i));
        const std::optional<StoredType> type = dmStoredType(image.dataType);
        VariableInfo variable{fmt::format("{}{}", isThumbnail ? "thumbnail" : "image", counts[isThumbnail]++),
                              image.shape, type ? type->name() : "unreadable",
                              isThumbnail                 ? VariableRole::Auxiliary
                              : image.isColour() || !type ? VariableRole::Unstated
                                                          : VariableRole::Measurement};
        if (image.isColour())
            variable.shape.push_back(3);
        variables.push_back(std::move(variable));
        images.push_back(image);
    }
    if (counts[0] == 0)
        throw file.error("is a DigitalMicrograph file with no image in it", "Open a saved image or spectrum instead.");
    const std::size_t chosen = chooseVariable(request, variables);
    const DmImage& image = images[chosen];

    OpenedFile opened(fmt::format("Gatan DM{}", tags.version()), dmSource(file, tags, image));
    opened.setVariables(std::move(variables), chosen);
    const DmTag& brightness = (*image.tag)["ImageData"]["Calibrations"]["Brightness"];
    if (image.isColour()) {
        opened.setChannels(int(image.shape.size()), {"Red", "Green", "Blue"});
        opened.info.isColour = true;
    } else if (const double scale = tags.number(brightness["Scale"]).value_or(0); std::isnormal(scale)) {
        opened.setSource(
            unpackedSource(opened.source, {scale, -tags.number(brightness["Origin"]).value_or(0) * scale}));
        opened.info.unit = unitSymbol(tags.shortText(brightness["Units"]));
    }
    describeDmAxes(opened, tags, image);
    return opened;
}

} // namespace

FileFormat dmFormat() {
    return {"dm", "Gatan DigitalMicrograph files", {"dm3", "dm4"}, DmTags::recognises, openDm};
}

} // namespace fftx
