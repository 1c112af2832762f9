#include "formats/instruments/DicomCodecs.h"

#include <QtEndian>
#include <openjpeg.h>

#include <algorithm>
#include <span>

namespace fftx {
namespace {

struct Jpeg2000Bytes {
    std::string_view all;
    std::size_t position = 0;
};

std::unique_ptr<opj_stream_t, void (*)(opj_stream_t*)> jpeg2000Stream(Jpeg2000Bytes& bytes) {
    std::unique_ptr<opj_stream_t, void (*)(opj_stream_t*)> stream(opj_stream_create(1 << 16, OPJ_TRUE),
                                                                  opj_stream_destroy);
    if (!stream)
        throw std::bad_alloc();
    opj_stream_set_user_data(stream.get(), &bytes, nullptr);
    opj_stream_set_user_data_length(stream.get(), bytes.all.size());
    opj_stream_set_read_function(stream.get(), [](void* target, OPJ_SIZE_T count, void* data) {
        auto& from = *static_cast<Jpeg2000Bytes*>(data);
        if (from.position >= from.all.size())
            return OPJ_SIZE_T(-1);
        const std::size_t copied = from.all.copy(static_cast<char*>(target), count, from.position);
        from.position += copied;
        return copied;
    });
    opj_stream_set_skip_function(stream.get(), [](OPJ_OFF_T count, void* data) {
        static_cast<Jpeg2000Bytes*>(data)->position += count;
        return count;
    });
    opj_stream_set_seek_function(stream.get(), [](OPJ_OFF_T position, void* data) -> OPJ_BOOL {
        static_cast<Jpeg2000Bytes*>(data)->position = position;
        return OPJ_TRUE;
    });
    return stream;
}

/// OpenJPEG allocates for every tile and component as soon as it reads the size marker.
void requireJpeg2000Layout(const CodedFrame& frame, std::string_view bytes) {
    const auto word = [&](std::size_t at) { return Index(qFromBigEndian<quint32>(&bytes[at])); };
    frame.requireLayout(word(12) - word(20), word(8) - word(16), qFromBigEndian<quint16>(&bytes[40]));
    const Index tiles = frame.columns / std::max<Index>(word(24), 1) * (frame.rows / std::max<Index>(word(28), 1));
    constexpr Index leastTileBytes = 14;
    if (tiles * leastTileBytes > std::ssize(bytes))
        throw frame.undecodable("JPEG 2000");
}

} // namespace

DecodedFrame decodeDicomJpeg2000(CodedFrame& frame) {
    // The standard wants a bare stream, but some writers wrap it as a JP2 file. Its boxes add nothing.
    const std::size_t start = frame.bytes.find("\xFF\x4F\xFF\x51");
    if (start == std::string::npos || frame.bytes.size() - start < 42)
        throw frame.undecodable("JPEG 2000");
    Jpeg2000Bytes bytes{std::string_view(frame.bytes).substr(start)};
    requireJpeg2000Layout(frame, bytes.all);
    const auto stream = jpeg2000Stream(bytes);
    const std::unique_ptr<opj_codec_t, void (*)(opj_codec_t*)> codec(opj_create_decompress(OPJ_CODEC_J2K),
                                                                     opj_destroy_codec);
    opj_dparameters_t options;
    opj_set_default_decoder_parameters(&options);
    if (!codec || !opj_setup_decoder(codec.get(), &options))
        throw frame.undecodable("JPEG 2000");
    opj_codec_set_threads(codec.get(), std::min(opj_get_num_cpus(), 8));

    opj_image_t* header = nullptr;
    const bool hasHeader = opj_read_header(stream.get(), codec.get(), &header);
    const std::unique_ptr<opj_image_t, void (*)(opj_image_t*)> image(header, opj_image_destroy);
    if (!hasHeader)
        throw frame.undecodable("JPEG 2000");
    if (!opj_decode(codec.get(), stream.get(), image.get()))
        throw frame.undecodable("JPEG 2000");

    const Array planes = Array::uninitialized(DType::Int32, {frame.samples, frame.rows, frame.columns});
    auto* target = planes.data<std::int32_t>();
    for (const opj_image_comp_t& plane : std::span(image->comps, frame.samples)) {
        if (!plane.data || plane.w == 0 || plane.h == 0)
            throw frame.undecodable("JPEG 2000");
        // Chroma may be sampled more coarsely.
        for (OPJ_UINT32 y = 0; y < frame.rows; ++y) {
            const OPJ_INT32* row = plane.data + std::size_t(std::min(y / plane.dy, plane.h - 1)) * plane.w;
            for (OPJ_UINT32 x = 0; x < frame.columns; ++x)
                *target++ = row[std::min(x / plane.dx, plane.w - 1)];
        }
    }
    return {withSamplesLast(planes), int(image->comps[0].prec), image->comps[0].sgnd != 0};
}

} // namespace fftx
