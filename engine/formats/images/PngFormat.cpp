#include "formats/images/PngFormat.h"

#include "formats/images/Orientation.h"
#include "formats/images/Pictures.h"

#include <QIODevice>
#include <fmt/format.h>
#include <png.h>

#include <bit>

namespace fftx {
namespace {

/// libpng itself, since QImage rescales low depths and turns transparent grey into colour.
class PngDecoder {
public:
    explicit PngDecoder(const InputFile& file) : m_file(file) {
        png = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError, [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
        if (!info) {
            png_destroy_read_struct(&png, nullptr, nullptr);
            throw std::bad_alloc();
        }
        file.device().seek(0);
        png_set_read_fn(png, &file.device(), onRead);
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    }
    PngDecoder(const PngDecoder&) = delete;
    ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }

    /// libpng fails by longjmp, so `calls` must hold nothing that needs destroying.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png)))
            throw m_file.damaged(m_problem);
        calls();
    }

    png_structp png = nullptr;
    png_infop info = nullptr;

private:
    static void onError(png_structp png, png_const_charp message) {
        static_cast<PngDecoder*>(png_get_error_ptr(png))->m_problem = message;
        png_longjmp(png, 1);
    }

    static void onRead(png_structp png, png_bytep target, std::size_t count) {
        if (static_cast<QIODevice*>(png_get_io_ptr(png))->read(reinterpret_cast<char*>(target), qint64(count)) !=
            qint64(count))
            png_error(png, "it ends too soon");
    }

    const InputFile& m_file;
    std::string m_problem;
};

Palette pngPalette(const PngDecoder& decoder) {
    png_colorp colours = nullptr;
    int count = 0;
    png_get_PLTE(decoder.png, decoder.info, &colours, &count);
    Palette palette;
    for (const png_color& colour : std::span(colours, count))
        palette.push_back({colour.red, colour.green, colour.blue});
    return palette;
}

/// Follows png_read_info() and any conversions that were asked for. One channel adds no axis.
Array readPngPixels(PngDecoder& decoder, const InputFile& file, const Progress& progress) {
    png_structp png = decoder.png;
    const Index rows = png_get_image_height(png, decoder.info);
    const Index columns = png_get_image_width(png, decoder.info);
    const int storedBits = png_get_channels(png, decoder.info) * png_get_bit_depth(png, decoder.info);
    // Deflate packs at most 1032 to 1.
    if (double(rows) * double(columns) * storedBits / 8 > 1100 * double(file.size()))
        throw file.damaged(fmt::format("it is too short for {} x {} pixels", columns, rows));

    int passes = 1;
    decoder.guarded([&] {
        png_set_packing(png);
        if (std::endian::native == std::endian::little)
            png_set_swap(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, decoder.info);
    });
    const Index channels = png_get_channels(png, decoder.info);
    Array pixels = Array::uninitialized(png_get_bit_depth(png, decoder.info) == 16 ? DType::UInt16 : DType::UInt8,
                                        channels == 1 ? Shape{rows, columns} : Shape{rows, columns, channels});
    const Index rowBytes = columns * channels * elementBytes(pixels.dtype());
    for (Index row = 0; row < rows * passes; ++row) {
        progress.throwIfCancelled();
        auto* target = reinterpret_cast<png_bytep>(pixels.base() + row % rows * rowBytes);
        decoder.guarded([&] { png_read_row(png, target, nullptr); });
    }
    decoder.guarded([&] { png_read_end(png, decoder.info); });
    return pixels;
}

/// The EXIF block may follow the pixels, so they are read first.
void orientPng(OpenedFile& opened, const PngDecoder& decoder) {
    png_uint_32 exifBytes = 0;
    png_bytep exif = nullptr;
    if (png_get_eXIf_1(decoder.png, decoder.info, &exifBytes, &exif))
        orientPicture(opened, 0, exifOrientation({reinterpret_cast<const char*>(exif), exifBytes}));
}

OpenedFile openPng(const OpenRequest& request) {
    PngDecoder decoder(request.file);
    decoder.guarded([&] { png_read_info(decoder.png, decoder.info); });
    const int depth = png_get_bit_depth(decoder.png, decoder.info);
    const Array pixels = readPngPixels(decoder, request.file, request.progress);
    OpenedFile opened =
        png_get_color_type(decoder.png, decoder.info) == PNG_COLOR_TYPE_PALETTE
            ? openedPicture("PNG image with a palette", paletteColours(pixels, pngPalette(decoder)))
            : openedPicture(fmt::format("PNG image, {} bit{} per channel", depth, depth == 1 ? "" : "s"), pixels);
    orientPng(opened, decoder);
    return opened;
}

} // namespace

Array pngOpacity(const InputFile& file) {
    PngDecoder decoder(file);
    decoder.guarded([&] { png_read_info(decoder.png, decoder.info); });
    if ((png_get_color_type(decoder.png, decoder.info) & PNG_COLOR_MASK_ALPHA) == 0 &&
        png_get_valid(decoder.png, decoder.info, PNG_INFO_tRNS) == 0)
        return {};
    // This also makes an alpha channel of a transparent colour, or of a palette's opacities.
    decoder.guarded([&] { png_set_expand(decoder.png); });
    const Array pixels = readPngPixels(decoder, file, {});
    if (pixels.rank() < 3 || pixels.shape()[2] % 2 != 0)
        return {};
    const Index channels = pixels.shape()[2];
    const Array alpha = pixels.sliced({{}, {}, {channels - 1, channels}}).copy(DType::Float64);
    if (pixels.dtype() == DType::UInt8) {
        for (double& value : std::span(alpha.data<double>(), alpha.size()))
            value *= 257;
    }
    OpenedFile opened("PNG opacity", std::make_shared<ArraySource>(alpha));
    orientPng(opened, decoder);
    return opened.source->read(Block::whole(opened.info.shape), {});
}

FileFormat pngFormat() {
    return {"png", "PNG images", {"png"}, [](std::string_view head) { return head.starts_with("\x89PNG"); }, openPng};
}

} // namespace fftx
