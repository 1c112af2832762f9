#include "core/Memory.h"
#include "formats/images/ImageFormats.h"
#include "formats/images/Orientation.h"
#include "formats/images/Pictures.h"

#include <fmt/format.h>

#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio> first.
#include <jerror.h>
#include <jpeglib.h>

namespace fftx {
namespace {

/// libjpeg itself, since QImage fills the rest of a cut-off picture with grey and reports success.
class JpegDecoder {
public:
    explicit JpegDecoder(const InputFile& file) : m_file(file) {
        jpeg.err = jpeg_std_error(&m_errors);
        jpeg.client_data = this;
        m_errors.error_exit = onError;
        m_errors.emit_message = onMessage;
        guarded([this] { jpeg_create_decompress(&jpeg); });
    }
    JpegDecoder(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg); }

    /// Failure is a longjmp, so `calls` must hold nothing that needs destroying.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(m_escape))
            throw m_file.damaged(m_message.data());
        calls();
    }

    /// The first flaw that decoding survived, or empty.
    std::string flaw() const { return m_message.data(); }

    jpeg_decompress_struct jpeg{};

private:
    static void onError(j_common_ptr common) {
        auto& self = *static_cast<JpegDecoder*>(common->client_data);
        common->err->format_message(common, self.m_message.data());
        std::longjmp(self.m_escape, 1);
    }

    static void onMessage(j_common_ptr common, int level) {
        auto& self = *static_cast<JpegDecoder*>(common->client_data);
        if (level >= 0)
            return;
        if (common->err->msg_code == JWRN_JPEG_EOF || common->err->msg_code == JWRN_HIT_MARKER)
            onError(common);
        if (self.m_message.front() == '\0')
            common->err->format_message(common, self.m_message.data());
    }

    const InputFile& m_file;
    jpeg_error_mgr m_errors{};
    std::jmp_buf m_escape{};
    std::array<char, JMSG_LENGTH_MAX> m_message{};
};

int jpegOrientation(const jpeg_decompress_struct& jpeg) {
    constexpr std::string_view prefix("Exif\0", 5);
    for (jpeg_saved_marker_ptr marker = jpeg.marker_list; marker; marker = marker->next) {
        const std::string_view segment(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (segment.starts_with(prefix) && segment.size() > 6)
            return exifOrientation(segment.substr(6));
    }
    return 1;
}

OpenedFile openJpeg(const OpenRequest& request) {
    requireHostMemory(double(request.file.size()), "This image");
    const std::string bytes = request.file.bytes(0, request.file.size());
    JpegDecoder decoder(request.file);
    jpeg_decompress_struct& jpeg = decoder.jpeg;
    decoder.guarded([&] {
        jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
    });
    const int orientation = jpegOrientation(jpeg);
    if (jpeg.out_color_space != JCS_GRAYSCALE && jpeg.out_color_space != JCS_RGB)
        throw request.file.error("is a CMYK JPEG", "Save it as RGB or greyscale.", ErrorCode::Unsupported);

    // Huffman coding spends at least a bit on each block of 64 pixels.
    if (!jpeg.arith_code && double(jpeg.image_height) * jpeg.image_width > 512 * double(bytes.size()))
        throw request.file.damaged(
            fmt::format("it is too short for {} x {} pixels", jpeg.image_width, jpeg.image_height));
    const Array pixels = Array::uninitialized(DType::UInt8, {jpeg.image_height, jpeg.image_width, jpeg.num_components});
    decoder.guarded([&] { jpeg_start_decompress(&jpeg); });
    while (jpeg.output_scanline < jpeg.output_height) {
        request.progress.throwIfCancelled();
        JSAMPROW row = &pixels.at<std::uint8_t>({jpeg.output_scanline, 0, 0});
        decoder.guarded([&] { jpeg_read_scanlines(&jpeg, &row, 1); });
    }
    decoder.guarded([&] { jpeg_finish_decompress(&jpeg); });

    OpenedFile opened = openedPicture("JPEG image", pixels);
    orientPicture(opened, 0, orientation);
    if (!decoder.flaw().empty())
        opened.info.warnings.push_back("The image may be damaged: " + decoder.flaw() + ".");
    return opened;
}

} // namespace

FileFormat jpegFormat() {
    return {"jpeg",
            "JPEG images",
            {"jpg", "jpeg"},
            [](std::string_view head) { return head.starts_with("\xFF\xD8\xFF"); },
            openJpeg};
}

} // namespace fftx
