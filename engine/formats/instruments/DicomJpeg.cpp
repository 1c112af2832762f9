#include "formats/instruments/DicomCodecs.h"

#include <QtEndian>
#include <dcmtk/dcmjpeg/djcparam.h>
#include <dcmtk/dcmjpeg/djdijg12.h>
#include <dcmtk/dcmjpeg/djdijg16.h>
#include <dcmtk/dcmjpeg/djdijg8.h>

namespace fftx {
namespace {

/// What the markers before the first scan say.
struct DicomJpegHeader {
    int bits = 0;
    bool isLossless = false;
    std::optional<bool> isLumaChroma;

    explicit DicomJpegHeader(const CodedFrame& frame) {
        std::string_view rest = frame.bytes;
        bool hasJfif = false;
        while (rest.size() >= 4 && rest[0] == '\xFF' && rest[1] != '\xDA') {
            const int marker = std::uint8_t(rest[1]);
            if (marker == 0xFF || marker == 0xD8) {
                rest.remove_prefix(marker == 0xFF ? 1 : 2);
                continue;
            }
            const std::string_view body = rest.substr(4, std::max(qFromBigEndian<quint16>(&rest[2]), quint16(2)) - 2);
            rest.remove_prefix(4 + body.size());
            hasJfif = hasJfif || (marker == 0xE0 && body.starts_with("JFIF"));
            if (marker == 0xEE && body.starts_with("Adobe") && body.size() >= 12)
                isLumaChroma = body[11] != 0;
            if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC && body.size() >= 9)
                readFrameMarker(frame, marker, body);
        }
        if (bits < 2 || bits > 16)
            throw frame.undecodable("JPEG");
        // Lossless coders write JFIF's marker whatever the colours are.
        if (hasJfif && !isLossless && !isLumaChroma)
            isLumaChroma = true;
    }

    void readFrameMarker(const CodedFrame& frame, int marker, std::string_view body) {
        bits = std::uint8_t(body[0]);
        isLossless = (marker & 3) == 3;
        frame.requireLayout(qFromBigEndian<quint16>(&body[1]), qFromBigEndian<quint16>(&body[3]), body[5]);
        if (body.size() >= 15 && body[6] == 'R' && body[9] == 'G' && body[12] == 'B')
            isLumaChroma = false;
    }
};

std::unique_ptr<DJDecoder> jpegDecoderFor(int bits, const DJCodecParameter& options) {
    if (bits <= 8)
        return std::make_unique<DJDecompressIJG8Bit>(options, OFFalse);
    if (bits <= 12)
        return std::make_unique<DJDecompressIJG12Bit>(options, OFFalse);
    return std::make_unique<DJDecompressIJG16Bit>(options, OFFalse);
}

} // namespace

DecodedFrame decodeDicomJpeg(CodedFrame& frame) {
    const DicomJpegHeader header(frame);
    const DJCodecParameter options(ECC_lossyYCbCr, EDC_never, EUC_never, EPC_default);
    const std::unique_ptr<DJDecoder> decoder = jpegDecoderFor(header.bits, options);
    const Array values =
        Array::zeros(header.bits <= 8 ? DType::UInt8 : DType::UInt16, {frame.rows, frame.columns, frame.samples});
    if (decoder->init().bad() || decoder
                                     ->decode(reinterpret_cast<Uint8*>(frame.bytes.data()), Uint32(frame.bytes.size()),
                                              reinterpret_cast<Uint8*>(values.base()),
                                              Uint32(values.size() * elementBytes(values.dtype())), OFFalse)
                                     .bad())
        throw frame.undecodable("JPEG");
    return {.values = values, .bits = header.bits, .isLumaChroma = header.isLumaChroma};
}

} // namespace fftx
