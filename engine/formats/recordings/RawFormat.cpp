#include "formats/recordings/RawFormat.h"

#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/Load.h"
#include "formats/recordings/RadioName.h"
#include "formats/recordings/RecordingFormats.h"

#include <QRegularExpression>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>

namespace fftx {
namespace {

/// Endings that are not the name of their type. URH's count the bits of I and Q together.
const std::map<std::string, std::string>& rawTypesOfEndings() {
    static const std::map<std::string, std::string> types{
        {"cfile", "cf32"},     {"complex", "cf32"},   {"fc32", "cf32"},       {"fc64", "cf64"},      {"sc8", "cs8"},
        {"sc16", "cs16"},      {"sc32", "cs32"},      {"uc8", "cu8"},         {"c8", "cs8"},         {"c16", "cs16"},
        {"complex16u", "cu8"}, {"complex16s", "cs8"}, {"complex32u", "cu16"}, {"complex32s", "cs16"}};
    return types;
}

std::string rawTypeOfExtension(const InputFile& file) {
    std::string extension = file.extension();
    if (rawTypesOfEndings().contains(extension))
        return rawTypesOfEndings().at(extension);
    if (file.name().starts_with("gqrx_") && extension == "raw" && file.name().find("_fc.") != std::string::npos)
        return "cf32";
    if (parseRawType(extension))
        return extension;
    throw file.error(
        "holds bare samples whose type is not known",
        "Give the type (--raw-type cu8, cs16, cf32, u16, f32, ...), and the shape if it has one (--shape).");
}

void calibrateFromName(OpenedFile& opened, const RadioName& name) {
    Axis& axis = opened.info.axes[0];
    if (name.rate > 0) {
        axis = {.name = "time", .step = 1 / name.rate, .unit = "s"};
        opened.addFact("Sample rate", fmt::format("{:.12g} Hz, from the file's name", name.rate));
    }
    if (name.centre > 0 && isComplex(opened.source->dtype())) {
        axis.centreFrequency = name.centre;
        opened.addFact("Centre", fmt::format("{:.12g} Hz, from the file's name", name.centre));
    }
}

/// SatDump and others name the type of I and of Q in the ending. Auto if nothing suggests that this file does.
IqChoice iqOfRealEnding(const SourceSettings& settings, const std::string& type, const RadioName& name) {
    if (type.starts_with('c') || !parseRawType("c" + type))
        return IqChoice::Auto;
    if (settings.iq == IqChoice::On)
        return IqChoice::On;
    if (!name.saysIq || settings.shape.size() > 1)
        return IqChoice::Auto;
    return settings.iq == IqChoice::Off ? IqChoice::Off : IqChoice::On;
}

/// As many frames of that shape as there are, or without one, samples.
OpenedFile openPipedSamples(const InputFile& file, const StoredType& type, Index offset, const Shape& frame) {
    const char* const noun = frame.empty() ? "sample" : "frame";
    const double wanted = (frame.empty() ? 1 : valueCountOf(checkedShape(file, frame))) * double(type.bytes());
    if (offset < 0 || wanted > double(file.size() - offset))
        throw Error(
            ErrorCode::BadData,
            fmt::format("The standard input ended before its first {} was whole: that takes {:.0f} bytes{}, and "
                        "{} came.",
                        noun, wanted, offset != 0 ? " after the offset" : "", file.size()),
            "Check the program that writes to the pipe, and --raw-type, --shape and --offset.");
    const Index count = (file.size() - offset) / Index(wanted);
    const Index rest = (file.size() - offset) % Index(wanted);
    Shape shape = frame;
    if (frame.empty() || count > 1)
        shape.insert(shape.begin(), count);
    OpenedFile opened = openSamples("Raw samples", file, type, offset, checkedShape(file, shape), rest);
    // Names for millions of short frames would outweigh the frames.
    if (!frame.empty() && count > 1 << 16) {
        opened.info.channelAxis = 0;
        opened.info.axes[0].name = "frame";
    } else if (!frame.empty() && count > 1) {
        opened.setBatch(0, "Frame");
    }
    if (rest > 0)
        opened.info.warnings.push_back(fmt::format(
            "The standard input ended within a {0}: its last {1} bytes, of the {2:.0f} in a {0}, are left out.", noun,
            rest, wanted));
    return opened;
}

OpenedFile openRaw(const OpenRequest& request) {
    const RadioName name = parseRadioName(request.file.name());
    RawSettings raw = request.settings.raw;
    IqChoice iq = IqChoice::Auto;
    if (raw.type.empty()) {
        raw.type = rawTypeOfExtension(request.file);
        iq = iqOfRealEnding(request.settings, raw.type, name);
    }
    if (iq == IqChoice::On)
        raw.type = "c" + raw.type;
    StoredType type = rawTypeNamed(raw.type);
    type.byteOrder = raw.byteOrder;
    if (request.settings.iq == IqChoice::On && !type.isComplex)
        throw request.file.error(
            fmt::format("is read as real samples ({}), but --iq on is for two-channel sound", raw.type),
            "For I and Q, give a complex type instead, such as --raw-type cs16.", ErrorCode::Usage);

    OpenedFile opened = request.file.isStandardInput()
                            ? openPipedSamples(request.file, type, raw.offsetBytes, request.settings.shape)
                            : openSamples("Raw samples", request.file, type, raw.offsetBytes, request.settings.shape);
    opened.info.raw = raw;
    opened.info.iq = iq;
    if (iq == IqChoice::On && name.saysIq)
        opened.addFact("Samples", "I and Q in turn, by the file's name; --iq off reads them as real");
    // Naming a channel turns I and Q off too.
    if (iq == IqChoice::Off)
        opened.info.warnings.emplace_back(
            "The name is that of an IQ recording, but with --iq off or --channel its numbers are one real signal.");
    if (opened.info.shape.size() == 1)
        calibrateFromName(opened, name);
    return opened;
}

} // namespace

std::vector<std::string> rawTypeNames() {
    return {"cu8", "cs8", "cu16", "cs16", "cs32", "cf32", "cf64", "u8",  "s8",
            "u16", "s16", "u32",  "s32",  "u64",  "s64",  "f16",  "f32", "f64"};
}

std::optional<StoredType> parseRawType(std::string_view name) {
    static const QRegularExpression pattern("^([cr]?)(u|s|i|f|uint|int|float|complex)(8|16|32|64|128)$");
    const auto match = pattern.match(QString::fromStdString(lowercase(trimmed(name))));
    if (!match.hasMatch())
        return std::nullopt;
    const char letter = match.captured(2).front().toLatin1();
    const char kind = letter == 's' ? 'i' : letter == 'c' ? 'f' : letter;
    const int bits = match.captured(3).toInt() / (letter == 'c' ? 2 : 1);

    StoredType type{.isComplex = match.captured(1) == u"c" || letter == 'c', .isHalf = kind == 'f' && bits == 16};
    const auto part = type.isHalf ? DType::UInt16 : numberType(kind, bits / 8);
    if (!part)
        return std::nullopt;
    type.part = *part;
    if (type.isComplex && kind != 'f') {
        // An unsigned converter's zero lies between its two middle codes.
        type.zero = kind == 'u' ? std::ldexp(1, bits - 1) - 0.5 : 0;
        type.fullScale = kind == 'u' ? type.zero : std::ldexp(1, bits - 1);
    }
    return type;
}

StoredType rawTypeNamed(const std::string& name) {
    if (const std::optional<StoredType> type = parseRawType(name))
        return *type;
    throw Error(ErrorCode::Usage, fmt::format("There is no raw type \"{}\".", name),
                fmt::format("Choose from {}.", fmt::join(rawTypeNames(), ", ")));
}

OpenedFile openSamples(std::string format, const InputFile& file, const StoredType& type, Index offset, Shape shape,
                       Index trailingBytes) {
    if (offset < 0 || offset > file.size() - type.bytes())
        throw file.error(fmt::format("has no whole sample at offset {}: it has {} bytes", offset, file.size()),
                         "Check the type and the offset (--raw-type, --offset).");
    const Index available = (file.size() - offset) / type.bytes();
    if (shape.empty())
        shape = {available};
    if (elementCount(shape) > available)
        throw file.error(
            fmt::format("holds {} {} values, too few for the shape {}", available, type.name(), formatShape(shape)),
            "Check the shape, the type and the offset (--shape, --raw-type, --offset).");

    OpenedFile opened(std::move(format), rawSource(file, offset, type, shape));
    opened.info.storedType = type.name();
    if (elementBytes(type.part) > 1)
        opened.addFact("Byte order", nameOf(type.byteOrder) + "-endian");
    if (type.fullScale != 1) {
        opened.info.unit = "FS";
        opened.addFact("Scaling", fmt::format("(stored - {}) / {}", type.zero, type.fullScale));
    }
    if (const Index rest = file.size() - offset - trailingBytes - elementCount(shape) * type.bytes(); rest > 0)
        opened.info.warnings.push_back(fmt::format(
            "{} bytes at the end are left over. The file may be cut off, or of another type, shape or offset.", rest));
    return opened;
}

FileFormat rawFormat() {
    std::vector<std::string> extensions = rawTypeNames();
    for (const auto& [ending, type] : rawTypesOfEndings())
        extensions.push_back(ending);
    extensions.insert(extensions.end(), {"ci8", "ci16", "complex64", "complex128", "iq", "raw", "bin"});
    return {"raw", "Raw and IQ samples", extensions, nullptr, openRaw};
}

} // namespace fftx
