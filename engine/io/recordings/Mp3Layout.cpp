#include "io/recordings/SoundLayout.h"

#include <QtEndian>

#include <array>

namespace fftx {
namespace {

/// The bits of a frame's header that stay the same: sync, version, layer and sample rate.
constexpr quint32 mp3StreamBits = 0xFFFE0C00;

bool isMpeg1(quint32 header) {
    return (header >> 19 & 3) == 3;
}

/// 0 unless it is the header of a layer III frame.
Index mp3FrameBytes(quint32 header) {
    constexpr std::array mpeg1Kilobits{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0};
    constexpr std::array mpeg2Kilobits{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0};
    constexpr std::array rates{44100, 48000, 32000, 0};
    constexpr std::array quartersOfRate{1, 0, 2, 4};
    const Index rate = rates[header >> 10 & 3] * quartersOfRate[header >> 19 & 3] / 4;
    const Index kilobits = (isMpeg1(header) ? mpeg1Kilobits : mpeg2Kilobits)[header >> 12 & 15];
    if ((header & 0xFFE60000) != 0xFFE20000 || rate == 0 || kilobits == 0)
        return 0;
    return (isMpeg1(header) ? 144000 : 72000) * kilobits / rate + (header >> 9 & 1);
}

/// Passes over what lies between frames, as the decoder does.
quint32 countMp3Frames(const InputFile& file, Index offset, quint32 first) {
    constexpr Index piece = 1 << 20;
    constexpr Index longestFrame = 2048;
    quint32 count = 0;
    bool isInStep = true;
    while (offset < file.size()) {
        const std::string bytes = file.bytes(offset, piece + longestFrame);
        const auto frameAt = [&](Index at) {
            const quint32 header = at + 4 <= std::ssize(bytes) ? qFromBigEndian<quint32>(&bytes[at]) : 0;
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

SoundLayout mp3LayoutOf(const InputFile& file, Index start) {
    const std::string head = file.bytes(start, 48);
    const quint32 first = head.size() < 48 ? 0 : qFromBigEndian<quint32>(head.data());
    if (mp3FrameBytes(first) == 0 || head.find("Xing") != std::string::npos || head.find("Info") != std::string::npos)
        return {};
    const std::string lead = xingFrame(first, countMp3Frames(file, start, first));
    if (std::ssize(lead) > file.size())
        return {};
    SoundLayout layout{.mended = SplicedFile(file, {{0, std::ssize(lead)}, {start, file.size() - start}})};
    layout.mended->replace(0, lead);
    return layout;
}

} // namespace fftx
