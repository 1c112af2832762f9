#include "live/WaveHeader.h"

#include "formats/recordings/SoundLayout.h"
#include "live/LiveInput.h"

#include <QtEndian>
#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

Error unusableWave(const std::string& name, std::string_view problem) {
    return {ErrorCode::BadData, fmt::format("{} starts as a WAV, but {}.", name, problem),
            "Send it uncompressed, or as bare samples with their type (--raw-type)."};
}

void readWaveFormat(WaveHeader& header, std::string_view chunk, const std::string& name) {
    constexpr int integers = 1;
    constexpr int floats = 3;
    constexpr int extensible = 0xFFFE;
    const auto number = [&](std::size_t at) {
        return at + 2 <= chunk.size() ? qFromLittleEndian<quint16>(chunk.data() + at) : 0;
    };
    const int codec = number(0) == extensible ? number(24) : number(0);
    header.channels = number(2);
    header.numberBytes = (number(14) + 7) / 8;
    const char kind = codec == floats ? 'f' : header.numberBytes == 1 ? 'u' : 'i';
    const auto part = numberType(kind, kind == 'i' && header.numberBytes == 3 ? 4 : header.numberBytes);
    if ((codec != integers && codec != floats) || !part || header.numberBytes > (codec == floats ? 8 : 4))
        throw unusableWave(name, "its samples are compressed, or of an unknown type");
    if (header.channels == 0 || header.channels * header.numberBytes != number(12))
        throw unusableWave(name, "its channels do not add up to the size of a sample");
    header.type = {.part = *part,
                   .zero = kind == 'u' ? 128.0 : 0.0,
                   .fullScale = kind == 'f' ? 1 : std::ldexp(1, int(8 * elementBytes(*part)) - 1)};
}

} // namespace

std::string WaveHeader::completed(Index sampleBytes) const {
    std::string header = bytes;
    // What is kept of a live input always fits a plain WAV.
    header.replace(0, 4, "RIFF");
    if (header.substr(12, 4) == "ds64")
        header.replace(12, 4, "JUNK");
    qToLittleEndian(quint32(std::ssize(header) - 8 + sampleBytes + sampleBytes % 2), header.data() + 4);
    qToLittleEndian(quint32(sampleBytes), header.data() + header.size() - 4);
    return header;
}

std::optional<bool> startsAsWave(std::string_view head) {
    const std::string_view magic = head.substr(0, 4);
    if (!std::string_view("RIFF").starts_with(magic) && !std::string_view("RF64").starts_with(magic))
        return false;
    return head.size() < 12 ? std::nullopt : std::optional(head.substr(8, 4) == "WAVE");
}

std::optional<WaveHeader> readWaveHeader(std::string_view head, const std::string& name) {
    WaveHeader header;
    for (Index at = 12; at + 8 <= std::ssize(head);) {
        const std::string_view chunk = head.substr(at, 4);
        const Index length = qFromLittleEndian<quint32>(head.data() + at + 4);
        at += 8;
        if (chunk == "data") {
            if (header.channels == 0)
                throw unusableWave(name, "it does not describe its samples");
            header.bytes = head.substr(0, at);
            if (length > 0 && !isStreamingLength(length))
                header.statedBytes = length;
            return header;
        }
        if (chunk == "fmt " && at + length <= std::ssize(head))
            readWaveFormat(header, head.substr(at, length), name);
        at += length + length % 2;
    }
    if (std::ssize(head) >= LiveInput::headBytes)
        throw unusableWave(name, "no samples follow its header");
    return std::nullopt;
}

} // namespace fftx
