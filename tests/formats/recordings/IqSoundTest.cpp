#include "formats/FileTest.h"
#include "fuzz/SoundFixtures.h"

#include <sndfile.h>

namespace fftx {
namespace {

class IqSound : public FileTest {
protected:
    const std::string twoSamples = bytesOf<std::int16_t>({16384, -8192, 0, 4096});

    std::string wave(const std::string& name, const std::string& before = {}, const std::string& after = {}) const {
        return write(name, stereoWave(before + riffChunk("data", twoSamples) + after));
    }

    static void expectIq(const std::string& path, double centre, const SettingTexts& texts = {}) {
        const LoadedSource read = loadFile(path, texts);
        EXPECT_THAT(read.info.shape, ElementsAre(2)) << path;
        EXPECT_THAT(numbersOf(read), ElementsAre(0.5, -0.25, 0, 0.125)) << path;
        EXPECT_EQ(read.data.axes[0].centreFrequency, centre) << path;
        EXPECT_EQ(read.info.iq, IqChoice::On) << path;
        EXPECT_THAT(read.data.warnings, IsEmpty()) << path;
    }

    static void expectSound(const std::string& path, const SettingTexts& texts = {}) {
        const LoadedSource read = loadFile(path, texts);
        EXPECT_THAT(read.info.shape, ElementsAre(2, 2)) << path;
        EXPECT_EQ(read.data.axes[0].centreFrequency, 0) << path;
        EXPECT_EQ(read.info.iq, IqChoice::Off) << path;
    }

    /// I counts the blocks and Q the samples in each, at 12001.2 Hz. The first block has no time, as in real files.
    std::string kiwi(int blocks, int lostBlock = -1, char fixAge = 0) const {
        std::string chunks;
        for (int block = 0; block < blocks; ++block) {
            std::vector<std::int16_t> samples;
            for (std::int16_t i = 0; i < 32; ++i)
                samples.insert(samples.end(), {std::int16_t(block), i});
            const double seconds = block == 0 ? 0 : 5000 + block * 32 / 12001.2;
            if (block != lostBlock)
                chunks += kiwiTimedBlock(std::uint64_t(seconds * 1e9), bytesOf(samples), fixAge);
        }
        return write("20240102T030405Z_10000_iq.wav", stereoWave(chunks));
    }
};

TEST_F(IqSound, IsKnownByItsChunks) {
    expectIq(wave("a.wav", binaryAuxiChunk(7100000)), 7100000);
    expectIq(wave("a.wav", {}, binaryAuxiChunk(7100000)), 7100000);
    expectIq(wave("a.wav", riffChunk("rcvr", littleEndianBytes(999000, 4) + "rest")), 999000);
    expectIq(wave("HDSDR_20240102_030405Z_7100kHz_RF.wav", binaryAuxiChunk(7100250)), 7100250);
    expectIq(wave("a_144MHz.wav", binaryAuxiChunk(0)), 144e6);
    expectIq(wave("a_5800MHz.wav", binaryAuxiChunk(5800000000)), 5.8e9);

    const std::string xml = R"(<?xml version="1.0"?><SDR-XML-Root><Definition RadioCenterFreq="10489750000"/>)";
    std::string wide;
    for (const char letter : xml)
        wide += {letter, '\0'};
    expectIq(wave("a.wav", riffChunk("auxi", xml)), 10489750000);
    expectIq(wave("a.wav", riffChunk("auxi", wide)), 10489750000);
}

TEST_F(IqSound, IsKnownByItsName) {
    for (const char* name :
         {"SDRSharp_20240102_030405Z_7100000Hz_IQ.wav", "SDRSharp_20140102_030405Z_7100kHz_IQ.wav",
          "baseband_7100000Hz_03-04-05_02-01-2024.wav", "HDSDR_20240102_030405Z_7100kHz_RF.wav",
          "SDRuno_20240102_030405Z_7100kHz.wav", "SDRconnect_IQ_20240102_030405_7100000HZ.wav",
          "02-Jan-2024 030405.678 7.100MHz 000.wav", "03-04-05_7100000Hz.wav", "20240102T030405Z_7100000_G0ABC_iq.wav",
          "kiwi.example_2024-01-02T03_04_05Z_7100.00_iq.wav", "2024-01-02_03-04-05_12000SPS_7100000Hz.wav"})
        expectIq(wave(name), 7100000);
    expectIq(wave("capture_iq.wav"), 0);
    expectIq(wave("tone_1kHz_iq.wav"), 0);
}

TEST_F(IqSound, StereoAndDemodulatedSoundStaySound) {
    for (const char* name :
         {"tone_440Hz.wav", "sweep_20kHz.wav", "tone_1kHz_48ksps.wav", "20240102_96kHz.wav", "unique.wav",
          "IQ test.wav", "SDRSharp_20240102_030405Z_7100000Hz_AF.wav", "audio_7100000Hz_03-04-05_02-01-2024.wav",
          "20240102T030405Z_7100000_usb.wav", "gqrx_20240102_030405_7100000.wav"})
        expectSound(wave(name));
    expectSound(wave("HDSDR_20240102_030405Z_7100kHz_AF.wav", binaryAuxiChunk(7100000)));
}

TEST_F(IqSound, TheSettingOverridesTheSigns) {
    expectIq(wave("tone_440Hz.wav"), 0, {{"iq", "on"}});
    expectIq(wave("band_7100kHz.wav"), 7100000, {{"iq", "on"}});
    expectSound(wave("a_IQ.wav", binaryAuxiChunk(7100000)), {{"iq", "off"}});
}

TEST_F(IqSound, HasOneScaleAtEveryDepthAndTakesTwoChannels) {
    const auto written = [&](int channels, int format) {
        SF_INFO info{0, 48000, channels, format};
        SNDFILE* file = sf_open(pathOf("a_iq.wav").c_str(), SFM_WRITE, &info);
        sf_command(file, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
        sf_write_short(file, std::array<short, 4>{16384, -8192, 0, 4096}.data(), 4);
        sf_close(file);
        return pathOf("a_iq.wav");
    };
    for (const int container : {SF_FORMAT_WAV, SF_FORMAT_RF64}) {
        for (const int encoding : {SF_FORMAT_PCM_U8, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32, SF_FORMAT_FLOAT})
            expectIq(written(2, container | encoding), 0);
    }
    const std::string mono = written(1, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    EXPECT_EQ(loadFile(mono).info.iq, IqChoice::Auto);
    EXPECT_THAT(refusalOf(mono, {{"iq", "on"}}), HasSubstr("has 1 channel,"));
}

TEST_F(IqSound, KiwiBlocksAreJoinedAtTheirGpsRate) {
    for (const int blocks : {9, 5000}) {
        const Index start = 32 * Index(blocks - 1) - 1;
        const LoadedSource read =
            loadFile(kiwi(blocks), {{"excerpt-start", std::to_string(start)}, {"excerpt-length", "2"}});
        EXPECT_THAT(read.info.shape, ElementsAre(32 * blocks));
        EXPECT_THAT(numbersOf(read), ElementsAre((blocks - 2) / 32768.0, 31 / 32768.0, (blocks - 1) / 32768.0, 0));
        EXPECT_NEAR(1 / read.data.axes[0].step, 12001.2, 0.002);
        EXPECT_EQ(read.data.axes[0].centreFrequency, 10000);
        EXPECT_THAT(read.data.warnings, IsEmpty());
    }
    EXPECT_EQ(loadFile(kiwi(9, -1, '\xFF')).data.axes[0].step, 1 / 12000.0);
    const LoadedSource broken = loadFile(kiwi(9, 4));
    EXPECT_NEAR(1 / broken.data.axes[0].step, 12001.2, 0.002);
    EXPECT_THAT(broken.data.warnings, ElementsAre(HasSubstr("lost samples")));
    expectCutsAreNoticed(kiwi(9));
}

} // namespace
} // namespace fftx
