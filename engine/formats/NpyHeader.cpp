#include "formats/NpyHeader.h"

#include "core/DTypes.h"
#include "core/Text.h"
#include "formats/FileFormat.h"

#include <QStringDecoder>
#include <QtEndian>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <charconv>

namespace fftx {
namespace {

/// What follows `key` and its colon in the header's Python dictionary.
std::string_view npyField(const InputFile& file, std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos)
        throw file.damaged(fmt::format("its header lacks \"{}\"", key));
    return trimmed(header.substr(colon + 1));
}

std::optional<Index> npyInteger(std::string_view text) {
    Index value = 0;
    const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
    return status == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

Shape npyShape(const InputFile& file, std::string_view field) {
    const std::size_t close = field.find(')');
    if (!field.starts_with('(') || close == std::string_view::npos)
        throw file.damaged("its header has no shape");
    Shape shape;
    for (std::string_view part : split(field.substr(1, close - 1), ',')) {
        part = trimmed(part);
        // Python 2 wrote long integers as 3L.
        if (part.ends_with('L'))
            part.remove_suffix(1);
        if (const auto length = npyInteger(part))
            shape.push_back(*length);
        else if (!part.empty())
            throw file.damaged("its shape is not a list of whole numbers");
    }
    return checkedShape(file, shape);
}

void readNpyType(const InputFile& file, std::string_view field, NpyHeader& header) {
    const std::string advice = "Save a plain numeric array, such as array.astype(float).";
    if (field.starts_with('['))
        throw file.error("holds records with named fields", advice, ErrorCode::Unsupported);
    const std::size_t close = field.empty() ? std::string_view::npos : field.find(field.front(), 1);
    if (close == std::string_view::npos)
        throw file.damaged("its header has no type");
    std::string_view code = field.substr(1, close - 1);
    header.type.byteOrder = code.starts_with('>') ? ByteOrder::Big : ByteOrder::Little;
    if (code.find_first_of("<>|=") == 0)
        code.remove_prefix(1);

    if (code.starts_with("M8[") || code.starts_with("m8[")) {
        header.type.part = DType::Int64;
        header.typeName = fmt::format("{}64{}", code[0] == 'M' ? "datetime" : "timedelta", code.substr(2, 8));
        header.isTime = true;
        return;
    }
    const char kind = code.empty() ? '?' : code.front();
    const Index bytes = code.empty() ? 0 : npyInteger(code.substr(1)).value_or(0);
    header.type.isComplex = kind == 'c';
    header.type.isHalf = code == "f2";
    const auto part = code == "b1"                    ? DType::UInt8
                      : header.type.isHalf            ? DType::UInt16
                      : kind == 'c' && bytes % 2 == 0 ? numberType('f', bytes / 2)
                                                      : numberType(kind, bytes);
    if (!part)
        throw file.error(fmt::format("holds {}, not numbers", kind == 'O' ? "Python objects"
                                                              : kind == 'U' || kind == 'S'
                                                                  ? "text"
                                                                  : fmt::format("the type \"{}\"", code.substr(0, 16))),
                         advice, ErrorCode::Unsupported);
    header.type.part = *part;
    header.typeName = code == "b1" ? "bool" : header.type.name();
}

/// The header's dictionary, and where the elements start.
std::pair<std::string, Index> npyDictionary(const InputFile& file) {
    const std::string start = file.bytes(0, 12);
    if (!start.starts_with(npyMagic))
        throw file.error("is not a NumPy array file", "Save it with numpy.save.");
    if (start.size() < 12)
        throw file.damaged("it ends inside its header");
    const int version = static_cast<unsigned char>(start[6]);
    if (version < 1 || version > 3)
        throw file.error(fmt::format("has the unknown .npy version {}", version), "Save it as version 1, 2 or 3.");
    const Index textStart = version == 1 ? 10 : 12;
    const Index length = version == 1 ? qFromLittleEndian<quint16>(&start[8]) : qFromLittleEndian<quint32>(&start[8]);
    if (textStart + length > npyHeaderLimit)
        throw file.damaged(fmt::format("its header claims {} bytes", length));
    file.requireSize(double(textStart + length));
    return {file.bytes(textStart, length), textStart + length};
}

} // namespace

std::optional<std::string> readNpyText(const InputFile& file) {
    const auto [dictionary, start] = npyDictionary(file);
    const std::string_view type = npyField(file, dictionary, "descr");
    const bool isWide = type.starts_with("'<U");
    if ((!isWide && !type.starts_with("'|S")) || valueCountOf(npyShape(file, npyField(file, dictionary, "shape"))) != 1)
        return std::nullopt;
    const std::string bytes = file.bytes(start, file.size() - start);
    const std::string text =
        isWide ? QString(QStringDecoder(QStringDecoder::Utf32LE)(QByteArrayView(bytes))).toStdString() : bytes;
    return text.substr(0, text.find('\0'));
}

NpyHeader readNpyHeader(const InputFile& file) {
    const auto [text, start] = npyDictionary(file);
    NpyHeader header;
    header.dataOffset = start;
    readNpyType(file, npyField(file, text, "descr"), header);
    header.shape = npyShape(file, npyField(file, text, "shape"));
    const std::string_view fortran = npyField(file, text, "fortran_order");
    if (!fortran.starts_with("True") && !fortran.starts_with("False"))
        throw file.damaged("its header does not say in which order it is stored");
    header.order = fortran.starts_with("True") ? Order::F : Order::C;
    return header;
}

std::string npyPreamble(DType dtype, const Shape& shape, Order order) {
    const char byteOrder = elementBytes(dtype) == 1 ? '|' : std::endian::native == std::endian::big ? '>' : '<';
    const char kind = isComplex(dtype) ? 'c' : isFloating(dtype) ? 'f' : nameOf(dtype).front();
    std::string text = fmt::format("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': ({}{}), }}", byteOrder, kind,
                                   elementBytes(dtype), order == Order::F ? "True" : "False", fmt::join(shape, ", "),
                                   shape.size() == 1 ? "," : "");
    // The elements start at a multiple of 64 bytes.
    text.append(63 - (10 + text.size()) % 64, ' ').push_back('\n');
    return std::string(npyMagic) + std::string{1, 0, char(text.size() & 0xFF), char(text.size() >> 8)} + text;
}

} // namespace fftx
