#include "formats/recordings/SoundLayout.h"

#include <QtEndian>

#include <bit>

namespace fftx {
namespace {

constexpr Index flacMostSamples = (Index(1) << 36) - 1;

struct FlacFrame {
    /// Of the first sample if blocks vary in size, otherwise of the frame.
    Index number = 0;
    Index samples = 0;
    bool isVariable = false;

    Index start(Index blockSize) const { return isVariable ? number : number * blockSize; }
};

/// One more byte of a CRC that is `Sum` wide.
template <class Sum>
Sum flacChecksum(Sum sum, char byte, Sum polynomial) {
    constexpr int top = 8 * sizeof(Sum) - 1;
    sum ^= Sum(std::uint8_t(byte) << (top - 7));
    for (int bit = 0; bit < 8; ++bit)
        sum = Sum((sum << 1) ^ (sum >> top != 0 ? polynomial : 0));
    return sum;
}

std::optional<FlacFrame> flacFrameHeader(std::string_view bytes) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? std::uint8_t(bytes[at]) : std::uint8_t(0); };
    if (byte(0) != 0xFF || (byte(1) & 0xFE) != 0xF8)
        return std::nullopt;
    // The number is coded as UTF-8 codes a character.
    const int ones = std::countl_one(byte(4));
    const int sizeCode = byte(2) >> 4;
    const int rateCode = byte(2) & 0xF;
    if (ones == 1 || ones == 8 || sizeCode == 0)
        return std::nullopt;
    FlacFrame frame{.number = byte(4) & (0x7F >> ones), .isVariable = (byte(1) & 1) != 0};
    std::size_t at = 5;
    for (int i = 1; i < ones; ++i)
        frame.number = frame.number << 6 | (byte(at++) & 0x3F);
    if (sizeCode == 6 || sizeCode == 7) {
        frame.samples = 1 + (sizeCode == 6 ? byte(at) : byte(at) << 8 | byte(at + 1));
        at += sizeCode - 5;
    } else {
        frame.samples = sizeCode == 1 ? 192 : sizeCode < 6 ? 144 << sizeCode : 1 << sizeCode;
    }
    at += rateCode == 12 ? 1 : rateCode == 13 || rateCode == 14 ? 2 : 0;

    std::uint8_t sum = 0;
    for (const char next : bytes.substr(0, at + 1))
        sum = flacChecksum<std::uint8_t>(sum, next, 0x07);
    return at < bytes.size() && sum == 0 ? std::optional(frame) : std::nullopt;
}

/// Its checksum comes right just where the bytes end, or another frame or a tag starts.
bool startsWholeFlacFrame(std::string_view bytes) {
    std::uint16_t sum = 0;
    while (!bytes.empty()) {
        sum = flacChecksum<std::uint16_t>(sum, bytes.front(), 0x8005);
        bytes.remove_prefix(1);
        if (sum == 0 &&
            (bytes.empty() || bytes == "\xFF" || bytes.starts_with("\xFF\xF8") || bytes.starts_with("\xFF\xF9") ||
             bytes.starts_with("TAG") || bytes.starts_with("ID3") || bytes.starts_with("APETAGEX")))
            return true;
    }
    return false;
}

std::optional<FlacFrame> lastWholeFlacFrame(const InputFile& file, Index firstFrame) {
    // Nearly every frame fits in the first reach; the second holds two of the largest that the format allows.
    for (const Index reach : {Index(1) << 16, Index(5) << 20}) {
        const std::string tail = file.bytes(std::max(firstFrame, file.size() - reach), reach);
        int tries = 0;
        for (Index at = std::ssize(tail) - 1; at >= 0 && tries < 8; --at) {
            const std::string_view rest = std::string_view(tail).substr(at);
            const std::optional<FlacFrame> frame = flacFrameHeader(rest);
            if (frame && startsWholeFlacFrame(rest))
                return frame;
            tries += frame ? 1 : 0;
        }
    }
    return std::nullopt;
}

Index endOfFlacMetadata(const InputFile& file, Index offset) {
    for (int block = 0; block < 4096 && offset + 4 <= file.size(); ++block) {
        const auto head = qFromBigEndian<quint32>(file.bytes(offset, 4).data());
        offset += 4 + (head & 0xFFFFFF);
        if (head >> 31 != 0)
            break;
    }
    return offset;
}

} // namespace

SoundLayout flacLayoutOf(const InputFile& file, Index start) {
    constexpr Index formatOffset = 18;
    const std::string head = file.bytes(start, formatOffset + 8);
    if (std::ssize(head) < formatOffset + 8)
        return {};
    const Index firstFrame = endOfFlacMetadata(file, start + 4);
    const std::optional<FlacFrame> first = flacFrameHeader(file.bytes(firstFrame, 16));
    const std::optional<FlacFrame> last = first ? lastWholeFlacFrame(file, firstFrame) : std::nullopt;
    if (!first || !last)
        return {};

    // Rate, channels, bits and the count of samples share these 64 bits.
    const auto format = qFromBigEndian<quint64>(&head[formatOffset]);
    const auto stated = Index(format & flacMostSamples);
    const auto sampleBytes = Index(((format >> 41 & 7) + 1) * (((format >> 36 & 31) + 8) / 8));
    const Index blockSize =
        first->number == last->number && first->number > 0 ? Index(qFromBigEndian<quint16>(&head[10])) : first->samples;
    const Index begin = first->start(blockSize);
    const Index end = last->start(blockSize) + last->samples;
    if ((begin == 0 && end == stated) || end <= begin || end > flacMostSamples)
        return {};

    // Only the last frame of a stream is short. An encoder on a pipe passes on the length that its input claimed.
    const bool isComplete = end >= stated || (!last->isVariable && last->samples < blockSize) || begin > 0 ||
                            stated == flacMostSamples || isStreamingLength(stated) ||
                            isStreamingLength(stated * sampleBytes);
    SoundLayout layout{.mended = SplicedFile(file, {{start, file.size() - start}}),
                       .firstSample = begin,
                       .isLengthMeasured = isComplete,
                       .isCutOff = !isComplete};
    std::string mended(8, '\0');
    qToBigEndian<quint64>(format - quint64(stated) + quint64(end), mended.data());
    layout.mended->replace(formatOffset, mended);
    return layout;
}

} // namespace fftx
