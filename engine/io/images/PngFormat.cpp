#include "io/images/Orientation.h"
#include "io/images/Pictures.h"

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

OpenedFile openPng(const OpenRequest& request) {
    PngDecoder decoder(request.file);
    png_structp png = decoder.png;
    decoder.guarded([&] { png_read_info(png, decoder.info); });
    const int depth = png_get_bit_depth(png, decoder.info);
    const Index rows = png_get_image_height(png, decoder.info);
    const Index columns = png_get_image_width(png, decoder.info);
    const Index channels = png_get_channels(png, decoder.info);
    // Deflate packs at most 1032 to 1.
    if (double(rows) * double(columns) * double(channels * depth) / 8 > 1100 * double(request.file.size()))
        throw request.file.damaged(fmt::format("it is too short for {} x {} pixels", columns, rows));
    const Array pixels = Array::uninitialized(depth == 16 ? DType::UInt16 : DType::UInt8,
                                              channels == 1 ? Shape{rows, columns} : Shape{rows, columns, channels});

    int passes = 1;
    decoder.guarded([&] {
        png_set_packing(png);
        if (std::endian::native == std::endian::little)
            png_set_swap(png);
        passes = png_set_interlace_handling(png);
        png_read_update_info(png, decoder.info);
    });
    const Index rowBytes = columns * channels * elementBytes(pixels.dtype());
    for (Index row = 0; row < rows * passes; ++row) {
        request.progress.throwIfCancelled();
        auto* target = reinterpret_cast<png_bytep>(pixels.base() + row % rows * rowBytes);
        decoder.guarded([&] { png_read_row(png, target, nullptr); });
    }
    decoder.guarded([&] { png_read_end(png, decoder.info); });

    OpenedFile opened =
        png_get_color_type(png, decoder.info) == PNG_COLOR_TYPE_PALETTE
            ? openedPicture("PNG image with a palette", paletteColours(pixels, pngPalette(decoder)))
            : openedPicture(fmt::format("PNG image, {} bit{} per channel", depth, depth == 1 ? "" : "s"), pixels);
    png_uint_32 exifBytes = 0;
    png_bytep exif = nullptr;
    if (png_get_eXIf_1(png, decoder.info, &exifBytes, &exif))
        orientPicture(opened, 0, exifOrientation({reinterpret_cast<const char*>(exif), exifBytes}));
    return opened;
}

} // namespace

FileFormat pngFormat() {
    return {"png", "PNG images", {"png"}, [](std::string_view head) { return head.starts_with("\x89PNG"); }, openPng};
}

} // namespace fftx
