#pragma once

#include <QByteArray>

#include <cstdint>
#include <string>

// The pieces of sound files, for the fuzzer's seeds and the readers' tests.
namespace fftx {

inline std::string littleEndianBytes(std::uint64_t value, int count) {
    std::string bytes;
    for (int i = 0; i < count; ++i, value >>= 8)
        bytes += char(value & 0xFF);
    return bytes;
}

inline std::string riffChunk(const std::string& name, const std::string& body) {
    return name + littleEndianBytes(body.size(), 4) + body + std::string(body.size() % 2, '\0');
}

/// Of 16-bit stereo at 12 kHz.
inline std::string stereoFormatChunk() {
    return riffChunk("fmt ", QByteArray::fromHex("0100 0200 e02e0000 80bb0000 0400 1000").toStdString());
}

inline std::string stereoWave(const std::string& chunks) {
    return riffChunk("RIFF", "WAVE" + stereoFormatChunk() + chunks);
}

inline std::string binaryAuxiChunk(std::uint64_t centre) {
    return riffChunk("auxi", std::string(32, '\1') + littleEndianBytes(centre, 4) + std::string(128, '\0'));
}

inline std::string kiwiTimedBlock(std::uint64_t nanoseconds, const std::string& samples, char fixAge = 0) {
    return riffChunk("kiwi", std::string{fixAge, '\0'} + littleEndianBytes(nanoseconds / 1000000000, 4) +
                                 littleEndianBytes(nanoseconds % 1000000000, 4)) +
           riffChunk("data", samples);
}

/// 600 samples of silence in three frames, as the reference encoder writes them to a pipe.
inline std::string pipedFlacOfSilence() {
    return QByteArray::fromHex("664c6143 80000022 0100 0100 000000 000000 01f400f000000000" + QByteArray(32, '0') +
                               "fff884080082000000c468 fff884080185000000a810 fff8640802576b000000a0f6")
        .toStdString();
}

/// A frame of 1152 silent samples at 48 kHz, in mono, at 32 or 320 kbit/s.
inline std::string silentMp3Frame(bool isLarge) {
    return (isLarge ? "\xFF\xFB\xE4\xC0" : "\xFF\xFB\x14\xC0") + std::string(isLarge ? 956 : 92, '\0');
}

/// A frame of 1152 silent samples of layer II at 44.1 kHz, in mono, at 64 kbit/s.
inline std::string silentMp2Frame(bool isPadded) {
    return (isPadded ? "\xFF\xFD\x42\xC0" : "\xFF\xFD\x40\xC0") + std::string(isPadded ? 205 : 204, '\0');
}

inline std::string waveOfCodec(int codec, const std::string& data) {
    const std::string format = stereoFormatChunk().replace(8, 2, littleEndianBytes(codec, 2));
    return riffChunk("RIFF", "WAVE" + format + riffChunk("data", data) + riffChunk("LIST", "INFO"));
}

} // namespace fftx
