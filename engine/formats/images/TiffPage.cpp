#include "formats/images/TiffPage.h"

#include "formats/images/GeoTiff.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace fftx {
namespace {

/// The strips or tiles that a page is stored in.
struct TiffPieces {
    bool areTiles;
    bool arePlanar;
    Index rows;
    Index columns;
    Index samples;
    Index rowBytes;

    TiffPieces(const TiffFile& tiff, const TiffPageKind& kind)
        : areTiles(TIFFIsTiled(tiff.get())),
          arePlanar(tiff.tag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
          rows(areTiles ? tiff.tag<std::uint32_t>(TIFFTAG_TILELENGTH)
                        : std::min<Index>(tiff.tag<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, ~0U), kind.rows)),
          columns(areTiles ? tiff.tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : kind.columns),
          samples(arePlanar ? 1 : kind.samples), rowBytes((columns * samples * kind.bits + 7) / 8) {}
};

/// Samples of 1 to 15 bits follow each other, highest bit first.
void unpackTiffBits(const std::byte* packed, int bits, Index count, std::byte* target) {
    std::uint32_t pending = 0;
    int pendingBits = 0;
    for (Index i = 0; i < count; ++i) {
        for (; pendingBits < bits; pendingBits += 8)
            pending = pending << 8 | std::to_integer<std::uint32_t>(*packed++);
        pendingBits -= bits;
        const auto value = std::uint16_t(pending >> pendingBits & ((1U << bits) - 1));
        if (bits < 8)
            target[i] = std::byte(value);
        else
            std::memcpy(target + 2 * i, &value, 2);
    }
}

/// GDAL may leave out the pieces of a map that hold no data.
bool isOmittedTiffPiece(const TiffFile& tiff, std::uint32_t number) {
    return TIFFGetStrileByteCount(tiff.get(), number) == 0 && TIFFGetStrileOffset(tiff.get(), number) == 0 &&
           isGeoTiffPage(tiff);
}

/// Fills it with the no-data value, or with zeros if the type has none.
void fillOmittedTiffPiece(const TiffFile& tiff, const StoredType& type, const Array& piece) {
    std::memset(piece.base(), 0, piece.size());
    const std::vector<double> missing = gdalMissingValues(tiff);
    const auto fill = [&]<class T>(T) {
        if (type.part != dtypeOf<T>() || type.needsDecoding() || missing.empty())
            return;
        const double value = missing.back();
        if (std::isfinite(value)
                ? value >= double(std::numeric_limits<T>::lowest()) && value <= double(std::numeric_limits<T>::max())
                : std::is_floating_point_v<T>)
            std::fill_n(reinterpret_cast<T*>(piece.base()), piece.size() / Index(sizeof(T)), T(value));
    };
    std::apply([&](auto... types) { (fill(types), ...); },
               std::tuple<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t, std::int32_t, float,
                          double>());
}

} // namespace

TiffPageKind::TiffPageKind(const TiffFile& tiff)
    : rows(tiff.tag<std::uint32_t>(TIFFTAG_IMAGELENGTH)), columns(tiff.tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
      samples(tiff.tag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)),
      bits(tiff.tag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1)),
      sampleFormat(tiff.tag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)),
      photometric(tiff.tag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)) {
    // The JPEG codec converts its colours when asked.
    if (photometric == PHOTOMETRIC_YCBCR && tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
        TIFFSetField(tiff.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
        photometric = PHOTOMETRIC_RGB;
    }
}

std::optional<StoredType> TiffPageKind::storedType() const {
    const bool complex = sampleFormat == SAMPLEFORMAT_COMPLEXINT || sampleFormat == SAMPLEFORMAT_COMPLEXIEEEFP;
    const bool isFloat = sampleFormat == SAMPLEFORMAT_IEEEFP || sampleFormat == SAMPLEFORMAT_COMPLEXIEEEFP;
    const char kind = isFloat ? 'f' : complex || sampleFormat == SAMPLEFORMAT_INT ? 'i' : 'u';
    const int partBits = kind == 'u' && bits > 0 && bits < 16 ? (bits + 7) / 8 * 8 : complex ? bits / 2 : bits;
    const bool isHalf = isFloat && partBits == 16;
    const auto part = isHalf ? DType::UInt16 : numberType(kind, partBits / 8);
    if (!part || partBits > 64 || partBits % 8 != 0 || (complex && bits % 2 != 0) || photometric == PHOTOMETRIC_YCBCR ||
        photometric == PHOTOMETRIC_LOGL || photometric == PHOTOMETRIC_LOGLUV)
        return std::nullopt;
    return StoredType{*part, complex, isHalf};
}

void requireWholeTiffPage(const TiffFile& tiff, const InputFile& file) {
    const TiffPageKind kind(tiff);
    if (tiff.tag<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1)
        throw file.error("holds a volume in one page (SGI's ImageDepth)", "Save it with a page for each plane.",
                         ErrorCode::Unsupported);
    const std::uint32_t last =
        (TIFFIsTiled(tiff.get()) ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get())) - 1;
    std::uint32_t firstEmpty = 0;
    while (firstEmpty < last && TIFFGetStrileByteCount(tiff.get(), firstEmpty) > 0)
        ++firstEmpty;
    if (tiff.tag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE && kind.storedType() &&
        !isOmittedTiffPiece(tiff, firstEmpty))
        file.requireSize(std::floor(double(kind.rows) * double(kind.columns) * double(kind.samples * kind.bits) / 8));
    file.requireSize(double(TIFFGetStrileOffset(tiff.get(), last)) + double(TIFFGetStrileByteCount(tiff.get(), last)));
}

Array readTiffRows(const TiffFile& tiff, const InputFile& file, Index firstRow, Index rowCount,
                   const Progress& progress) {
    const TiffPageKind kind(tiff);
    const TiffPieces pieces(tiff, kind);
    const std::optional<StoredType> type = kind.storedType();
    if (!type || pieces.rows <= 0 || pieces.columns <= 0)
        throw file.damaged("a page has no valid layout");
    const double pageBytes = valueCountOf({kind.rows, kind.columns, kind.samples, kind.bits}) / 8;
    if (double(pieces.rows) * double(pieces.rowBytes) > 1.5 * pageBytes + (1 << 26))
        throw file.damaged("its tiles are far larger than its pages");
    // Each element is handled as its bytes, whatever its type.
    const Index width = type->bytes();
    const Array stored = Array::uninitialized(DType::UInt8, {rowCount, kind.columns, kind.samples, width});
    const Array piece = Array::uninitialized(DType::UInt8, {pieces.rows, pieces.rowBytes});
    const Array unpacked = Array::uninitialized(DType::UInt8, {pieces.columns, pieces.samples, width});

    const auto copyPiece = [&](Index top, Index left, Index plane) {
        const Index end = std::min(top + pieces.rows, firstRow + rowCount);
        const auto x = std::uint32_t(left);
        const auto y = std::uint32_t(top);
        const std::uint32_t number =
            pieces.areTiles ? TIFFComputeTile(tiff.get(), x, y, 0, plane) : TIFFComputeStrip(tiff.get(), y, plane);
        const auto decode = pieces.areTiles ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
        if (isOmittedTiffPiece(tiff, number))
            fillOmittedTiffPiece(tiff, *type, piece);
        else if (TIFFGetStrileOffset(tiff.get(), number) == 0)
            throw file.damaged(fmt::format("row {} was never written", top));
        else if (decode(tiff.get(), number, piece.base(), piece.size()) < (end - top) * pieces.rowBytes)
            throw file.damaged(fmt::format("row {} cannot be decoded ({})", top, tiff.problem()));
        const Index columns = std::min(pieces.columns, kind.columns - left);
        for (Index row = std::max(top, firstRow); row < end; ++row) {
            const std::byte* from = piece.base() + (row - top) * pieces.rowBytes;
            if (kind.bits != 8 * width) {
                unpackTiffBits(from, kind.bits, columns * pieces.samples, unpacked.base());
                from = unpacked.base();
            }
            std::byte* to = stored.base() + stored.layout().offsetOf({row - firstRow, left, plane, 0});
            if (pieces.samples == kind.samples)
                std::memcpy(to, from, columns * kind.samples * width);
            else
                for (Index column = 0; column < columns; ++column)
                    std::memcpy(to + column * kind.samples * width, from + column * width, width);
        }
    };
    for (Index plane = 0; plane < kind.samples; plane += pieces.samples) {
        for (Index top = firstRow - firstRow % pieces.rows; top < firstRow + rowCount; top += pieces.rows) {
            progress.throwIfCancelled();
            for (Index left = 0; left < kind.columns; left += pieces.columns)
                copyPiece(top, left, plane);
        }
    }

    const Shape shape{rowCount, kind.columns, kind.samples};
    if (type->needsDecoding())
        return decodedValues(stored, *type, shape);
    return {type->dtype(), Layout::packed(shape), stored.base(), std::make_shared<Array>(stored)};
}

Palette tiffPalette(const TiffFile& tiff) {
    const TiffPageKind kind(tiff);
    std::uint16_t* red = nullptr;
    std::uint16_t* green = nullptr;
    std::uint16_t* blue = nullptr;
    Palette palette;
    if (kind.photometric == PHOTOMETRIC_PALETTE && kind.bits <= 8 && kind.samples == 1 &&
        kind.sampleFormat == SAMPLEFORMAT_UINT && TIFFGetField(tiff.get(), TIFFTAG_COLORMAP, &red, &green, &blue)) {
        // The colours should have 16 bits, but some programs write 8.
        const int count = 1 << kind.bits;
        const auto isNarrow = [&](const std::uint16_t* levels) {
            return *std::max_element(levels, levels + count) < 256;
        };
        const int shift = isNarrow(red) && isNarrow(green) && isNarrow(blue) ? 0 : 8;
        for (int i = 0; i < count; ++i)
            palette.push_back(
                {std::uint8_t(red[i] >> shift), std::uint8_t(green[i] >> shift), std::uint8_t(blue[i] >> shift)});
    }
    return palette;
}

} // namespace fftx
