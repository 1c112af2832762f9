#include "formats/FileTest.h"
#include "fuzz/SoundFixtures.h"

#include <sndfile.h>

#include <filesystem>
#include <fstream>

namespace fftx {
namespace {

using namespace std::string_literals;

class SoundLength : public FileTest {
protected:
    static constexpr int frameCount = 4500;

    static short sampleAt(int i) { return short(i * 7919 % 30011 - 15000); }

    /// The bytes of a finished stereo file.
    std::string finished(int format) const {
        SF_INFO info{0, 8000, 2, format};
        SNDFILE* file = sf_open(pathOf("finished").c_str(), SFM_WRITE, &info);
        sf_command(file, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
        std::vector<short> samples(std::size_t(2) * frameCount);
        for (int i = 0; i < 2 * frameCount; ++i)
            samples[i] = sampleAt(i);
        sf_writef_short(file, samples.data(), frameCount);
        sf_close(file);
        return contentsOf(pathOf("finished"));
    }

    /// Overwrites the bytes that lie `distance` after the start of `mark`.
    static std::string patched(std::string bytes, const char* mark, std::size_t distance, const std::string& field) {
        return bytes.replace(bytes.find(mark) + distance, field.size(), field);
    }

    static std::string bigEndianBytes(std::uint64_t value, int count) {
        const std::string little = littleEndianBytes(value, count);
        return {little.rbegin(), little.rend()};
    }

    void expectWhole(const std::string& bytes, const std::string& what) const {
        SCOPED_TRACE(what);
        std::vector<double> expected(std::size_t(2) * frameCount);
        for (int i = 0; i < 2 * frameCount; ++i)
            expected[i] = sampleAt(i) / 32768.0;
        const LoadedSource read = loadFile(write("a", bytes));
        ASSERT_THAT(read.info.shape, ElementsAre(frameCount, 2));
        EXPECT_TRUE(numbersOf(read) == expected);
        EXPECT_THAT(read.data.warnings, IsEmpty());
        EXPECT_THAT(numbersOf(loadFile(pathOf("a"), {{"excerpt-start", std::to_string(frameCount - 1)}})),
                    ElementsAreArray(expected.end() - 2, expected.end()));
    }
};

TEST_F(SoundLength, UnfilledAndStaleSizesAreMeasured) {
    for (const std::uint64_t size : {0U, 0xFFFFFFFFU, 0x7FFFFFFFU, 0x7FFFF000U, 0x7F000008U, 0x80000000U, 1200U}) {
        const std::string what = std::to_string(size);
        const std::uint64_t longSize = size == 0xFFFFFFFF ? ~std::uint64_t(0) : size;
        for (const int encoding : {SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT}) {
            const auto sized = [&](int container, const char* mark, std::size_t distance, const std::string& field) {
                return patched(finished(container | encoding), mark, distance, field);
            };
            expectWhole(patched(sized(SF_FORMAT_WAV, "data", 4, littleEndianBytes(size, 4)), "RIFF", 4,
                                littleEndianBytes(size + 36, 4)),
                        "WAV " + what);
            expectWhole(sized(SF_FORMAT_RF64, "ds64", 16, littleEndianBytes(longSize, 8)), "RF64 " + what);
            expectWhole(sized(SF_FORMAT_W64, "data", 16, littleEndianBytes(longSize, 8)), "W64 " + what);
            expectWhole(sized(SF_FORMAT_AIFF, "SSND", 4, bigEndianBytes(size, 4)), "AIFF " + what);
            expectWhole(sized(SF_FORMAT_AU, ".snd", 8, bigEndianBytes(size, 4)), "AU " + what);
            expectWhole(sized(SF_FORMAT_CAF, "data", 4, bigEndianBytes(longSize, 8)), "CAF " + what);
        }
    }
}

TEST_F(SoundLength, WhatFollowsTheSamplesIsNoSample) {
    const std::string wave = finished(SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    const std::string list = riffChunk("LIST", "INFO" + riffChunk("INAM", "a title"));
    for (const std::string& trailer : {list, list + riffChunk("id3 ", "ID3\3\0 odd"s) + riffChunk("abcd", "ef"),
                                       "TAG" + std::string(125, ' '), "ID3\4\0\0\0\0\0\2ab"s}) {
        for (const std::uint64_t size : {4U * frameCount, 0U, 0xFFFFFFFFU, 1200U})
            expectWhole(patched(wave, "data", 4, littleEndianBytes(size, 4)) + trailer, trailer.substr(0, 3));
    }
    expectWhole(wave + riffChunk("abcd", "a maker's own chunk"), "unknown chunk");
    expectWhole(wave + std::string(500, '\0'), "filler");
    expectWhole(finished(SF_FORMAT_W64 | SF_FORMAT_PCM_16) + "levl" + std::string(12, '\xAC') +
                    littleEndianBytes(32, 8) + "12345678",
                "W64");
    EXPECT_THAT(refusalOf(write("a", stereoWave(riffChunk("data", "") + list))), HasSubstr("no samples"));
}

TEST_F(SoundLength, HeadersThatSoxRepeatsOnAPipeAreSkipped) {
    const std::string whole = patched(finished(SF_FORMAT_W64 | SF_FORMAT_PCM_16), "riff", 16, littleEndianBytes(0, 8));
    const std::string header = patched(whole.substr(0, whole.find("data") + 24), "data", 16, littleEndianBytes(23, 8));
    expectWhole(header + header + whole.substr(header.size()) + header, "W64");
}

TEST_F(SoundLength, AnExtensibleW64KeepsItsFloats) {
    const std::string whole = finished(SF_FORMAT_W64 | SF_FORMAT_FLOAT);
    const std::string extension =
        QByteArray::fromHex("1600 2000 03000000 0300000000001000800000aa00389b71").toStdString();
    const std::string format = "\xFE\xFF" + whole.substr(66, 14) + extension;
    expectWhole(whole.substr(0, 56) + littleEndianBytes(24 + format.size(), 8) + format +
                    whole.substr(whole.find("data")),
                "W64");
}

TEST_F(SoundLength, ASizeThatWrappedPast4GiBIsMeasured) {
    const std::string path = write("a.wav", stereoWave(riffChunk("data", std::string(400, '\0'))));
    std::filesystem::resize_file(path, std::filesystem::file_size(path) + (std::uintmax_t(1) << 32) - 4);
    std::ofstream(path, std::ios::binary | std::ios::app)
        << bytesOf<std::int16_t>({16384, -8192}) << riffChunk("LIST", "INFO");
    const Index count = (Index(1) << 30) + 100;
    const LoadedSource read = loadFile(path, {{"excerpt-start", std::to_string(count - 1)}, {"excerpt-length", "1"}});
    EXPECT_THAT(read.info.shape, ElementsAre(count, 2));
    EXPECT_THAT(numbersOf(read), ElementsAre(0.5, -0.25));
}

TEST_F(SoundLength, AFlacIsMeasuredByItsLastFrame) {
    const std::string flac = finished(SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    for (const std::uint64_t count : {0U, 0xFFFFFFFFU, 0x7FFFF000U / 4, 4096U, 12000U})
        expectWhole(patched(flac, "fLaC", 22, bigEndianBytes(count, 4)), std::to_string(count));
    const std::string piped = patched(flac, "fLaC", 22, bigEndianBytes(0, 4));
    expectWhole("ID3\4\0\0\0\0\0\2\0\0"s + piped + "TAG" + std::string(125, ' '), "tagged");
    EXPECT_THAT(loadFile(write("a", pipedFlacOfSilence())).info.shape, ElementsAre(600));

    // Stopped within the last frame.
    EXPECT_THAT(loadFile(write("a", piped.substr(0, piped.size() - 9))).info.shape, ElementsAre(4096, 2));
    EXPECT_THAT(loadFile(write("a", flac.substr(0, flac.size() - 9))).data.warnings, ElementsAre(HasSubstr("cut off")));
}

TEST_F(SoundLength, AnMp3WithoutACountIsCounted) {
    // An estimate from the first frame would be ten times too long, or too short.
    for (const bool startsLarge : {false, true}) {
        std::string frames = silentMp3Frame(startsLarge);
        for (int i = 1; i < 40; ++i)
            frames += silentMp3Frame(!startsLarge);
        constexpr int decoderDelay = 529;
        EXPECT_THAT(loadFile(write("a.mp3", frames)).info.shape, ElementsAre(40 * 1152 - decoderDelay));
    }
}

TEST_F(SoundLength, MpegLayersOneAndTwoAreCounted) {
    for (const bool startsPadded : {false, true}) {
        std::string frames = silentMp2Frame(startsPadded);
        for (int i = 1; i < 400; ++i)
            frames += silentMp2Frame(!startsPadded);
        for (const std::string& bytes : {frames, waveOfCodec(0x50, frames)}) {
            const LoadedSource read = loadFile(write("unnamed", bytes));
            EXPECT_THAT(read.data.values.shape(), ElementsAre(400 * 1152));
            EXPECT_EQ(read.data.axes[0].step, 1 / 44100.0);
        }
    }
    // 128 kbit/s at 48 kHz.
    const std::string layerOne = "\xFF\xFF\x44\xC0" + std::string(124, '\0');
    EXPECT_THAT(loadFile(write("a.mp1", layerOne + layerOne + layerOne)).data.values.shape(), ElementsAre(3 * 384));
}

TEST_F(SoundLength, AnMp3InAWaveIsCounted) {
    std::string frames = std::string(7, '\0') + silentMp3Frame(false);
    for (int i = 1; i < 40; ++i)
        frames += silentMp3Frame(true);
    constexpr int decoderDelay = 529;
    const LoadedSource read = loadFile(write("a.wav", waveOfCodec(0x55, frames)));
    EXPECT_THAT(read.data.values.shape(), ElementsAre(40 * 1152 - decoderDelay));
    EXPECT_THAT(read.data.warnings, IsEmpty());
}

TEST_F(SoundLength, AWaveInAnotherCodecIsNamed) {
    EXPECT_THAT(refusalOf(write("a.wav", waveOfCodec(0x2000, std::string(64, 'a')))), HasSubstr("AC-3"));
    EXPECT_THAT(refusalOf(write("a.wav", waveOfCodec(0x28F, std::string(64, 'a')))), HasSubstr("compressed sound"));
}

} // namespace
} // namespace fftx
