#include "formats/recordings/SoundLayout.h"

#include <QtEndian>

#include <array>

namespace fftx {
namespace {

/// The bits of a frame's header that stay the same: sync, version, layer and sample rate.
constexpr quint32 mp3StreamBits = 0xFFFE0C00;

bool isMpeg1(quint32 header) {
    return (header >> 19 & 3) == 3;
}

/// 1 to 3, or 4 for the reserved code.
int mpegLayer(quint32 header) {
    return 4 - int(header >> 17 & 3);
}

Index mpegFrameSamples(quint32 header) {
    return mpegLayer(header) == 1 ? 384 : mpegLayer(header) == 2 || isMpeg1(header) ? 1152 : 576;
}

/// 0 unless it is the header of a frame.
Index mp3FrameBytes(quint32 header) {
    using BitRates = std::array<int, 16>;
    constexpr std::array mpeg1Kilobits{BitRates{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
                                       BitRates{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
                                       BitRates{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}};
    constexpr std::array mpeg2Kilobits{BitRates{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
                                       BitRates{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};
    constexpr std::array rates{44100, 48000, 32000, 0};
    constexpr std::array quartersOfRate{1, 0, 2, 4};
    const int layer = mpegLayer(header);
    const Index rate = rates[header >> 10 & 3] * quartersOfRate[header >> 19 & 3] / 4;
    if ((header & 0xFFE00000) != 0xFFE00000 || layer == 4 || rate == 0)
        return 0;
    const Index kilobits =
        (isMpeg1(header) ? mpeg1Kilobits[layer - 1] : mpeg2Kilobits[layer == 1 ? 0 : 1])[header >> 12 & 15];
    const Index slotBytes = layer == 1 ? 4 : 1;
    const Index slotCount = mpegFrameSamples(header) * 125 * kilobits / rate / slotBytes;
    return kilobits == 0 ? 0 : (slotCount + (header >> 9 & 1)) * slotBytes;
}

quint32 mpegHeaderAt(std::string_view bytes, Index at) {
    return at + 4 <= std::ssize(bytes) ? qFromBigEndian<quint32>(&bytes[at]) : 0;
}

/// Passes over what lies between frames, as the decoder does.
quint32 countMp3Frames(const InputFile& file, Index offset, Index end, quint32 first) {
    constexpr Index piece = 1 << 20;
    constexpr Index longestFrame = 4096;
    quint32 count = 0;
    bool isInStep = true;
    while (offset < end) {
        const std::string bytes = file.bytes(offset, std::min(piece + longestFrame, end - offset));
        const auto frameAt = [&](Index at) {
            const quint32 header = mpegHeaderAt(bytes, at);
            return ((header ^ first) & mp3StreamBits) == 0 ? mp3FrameBytes(header) : 0;
        };
        Index at = 0;
        while (at < std::min<Index>(piece, std::ssize(bytes))) {
            const Index length = frameAt(at);
            isInStep = length > 0 && at + length <= std::ssize(bytes) && (isInStep || frameAt(at + length) > 0);
            count += isInStep ? 1 : 0;
            at += isInStep ? length : 1;
        }
        offset += at;
    }
    return count;
}

/// A frame with no sound, which tells how many follow.
std::string xingFrame(quint32 first, quint32 frames) {
    constexpr quint32 bitRateAndPadding = 0xF200;
    constexpr quint32 roomyBitRateAndNoChecksum = 0x19000;
    const quint32 header = (first & ~bitRateAndPadding) | roomyBitRateAndNoChecksum;
    const bool isMono = (header >> 6 & 3) == 3;
    const std::size_t tag = isMpeg1(header) ? (isMono ? 21 : 36) : (isMono ? 13 : 21);
    std::string frame(mp3FrameBytes(header), '\0');
    qToBigEndian(header, frame.data());
    frame.replace(tag, 8, "Xing\0\0\0\1", 8);
    qToBigEndian(frames, &frame[tag + 8]);
    return frame;
}

} // namespace

bool startsWithMpegFrames(std::string_view bytes) {
    Index at = 0;
    for (int frame = 0; frame < 3; ++frame) {
        const quint32 header = mpegHeaderAt(bytes, at);
        if (mp3FrameBytes(header) == 0 || ((header ^ mpegHeaderAt(bytes, 0)) & mp3StreamBits) != 0)
            return false;
        at += mp3FrameBytes(header);
    }
    return true;
}

SoundLayout mp3LayoutOf(const InputFile& file, Index start, Index end) {
    const std::string head = file.bytes(start, 48);
    const quint32 first = end - start < 48 ? 0 : mpegHeaderAt(head, 0);
    if (mp3FrameBytes(first) == 0)
        return {};
    const ByteRun stream{start, end - start};
    // Only layer III can state its length. The decoder guesses that of the others from the size of the first frame,
    // and stops there, so it is shown the stream twice.
    if (mpegLayer(first) != 3)
        return {.mended = SplicedFile(file, {stream, stream}),
                .countedSamples = countMp3Frames(file, start, end, first) * mpegFrameSamples(first)};
    if (head.find("Xing") != std::string::npos || head.find("Info") != std::string::npos)
        return {.mended = SplicedFile(file, {stream})};
    const std::string lead = xingFrame(first, countMp3Frames(file, start, end, first));
    if (std::ssize(lead) > file.size())
        return {};
    SoundLayout layout{.mended = SplicedFile(file, {{0, std::ssize(lead)}, stream})};
    layout.mended->replace(0, lead);
    return layout;
}

} // namespace fftx
