#include "formats/FileTest.h"

#include <sndfile.h>
#include <zlib.h>

namespace fftx {
namespace {

using namespace std::string_literals;

class Recordings : public FileTest {
protected:
    /// Left counts up in 128ths and right counts down.
    std::string stereo(const std::string& name, int format) const {
        SF_INFO info{0, 44100, 2, format};
        SNDFILE* file = sf_open(pathOf(name).c_str(), SFM_WRITE, &info);
        sf_command(file, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
        for (int i = 0; i < 100; ++i) {
            const std::array<short, 2> frame{short(256 * i), short(-256 * i)};
            sf_writef_short(file, frame.data(), 1);
        }
        sf_close(file);
        return pathOf(name);
    }

    std::string sigmf(const std::string& global, const std::string& captures, const std::string& samples) const {
        write("a.b.sigmf-data", samples);
        return write("a.b.sigmf-meta", R"({"global": {)" + global + R"(}, "captures": [)" + captures + "]}");
    }
};

TEST_F(Recordings, AudioOfEveryDepthHasOneScale) {
    for (const int format :
         {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_WAVEX | SF_FORMAT_PCM_24,
          SF_FORMAT_AIFF | SF_FORMAT_PCM_32, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_RF64 | SF_FORMAT_DOUBLE}) {
        const LoadedSource read = loadFile(stereo("unnamed", format));
        ASSERT_THAT(read.info.shape, ElementsAre(100, 2));
        EXPECT_EQ(read.data.values.value({64, 0}), 0.5) << format;
        EXPECT_EQ(read.data.values.value({32, 1}), -0.25) << format;
        EXPECT_EQ(read.data.axes[0].step, 1 / 44100.0);
        EXPECT_EQ(read.data.channelAxis, 1);
        EXPECT_THAT(read.data.warnings, IsEmpty());
    }
}

TEST_F(Recordings, ChoosesAChannelAndAnExcerpt) {
    const std::string path = stereo("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    const LoadedSource read = loadFile(path, {{"channel", "right"}, {"excerpt-start", "64"}, {"excerpt-length", "2"}});
    EXPECT_THAT(numbersOf(read), ElementsAre(-64 / 128.0, -65 / 128.0));
    EXPECT_DOUBLE_EQ(read.data.axes[0].origin, 64 / 44100.0);
    EXPECT_THAT(refusalOf(path, {{"channel", "2"}}), HasSubstr("0 (Left), 1 (Right)"));
}

TEST_F(Recordings, NoticesCutAudio) {
    expectCutsAreNoticed(stereo("a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16));
    expectCutsAreNoticed(stereo("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16));
}

TEST_F(Recordings, IqSamplesAreScaledAboutTheirZero) {
    EXPECT_THAT(numbersOf(loadFile(write("a.cu8", "\xFF\0"s))), ElementsAre(1, -1));
    EXPECT_THAT(numbersOf(loadFile(write("a.cs8", "\x40\x80"))), ElementsAre(0.5, -1));
    EXPECT_THAT(numbersOf(loadFile(write("a.cs16", bytesOf<std::int16_t>({8192, -16384})))), ElementsAre(0.25, -0.5));
    EXPECT_THAT(numbersOf(loadFile(write("a.cfile", bytesOf<float>({3, 4})))), ElementsAre(3, 4));
    // These samples happen to start as a JPEG does.
    EXPECT_THAT(loadFile(write("b.cu8", "\xFF\xD8\xFF\xE0")).info.shape, ElementsAre(2));
}

TEST_F(Recordings, UrhEndingsCountTheBitsOfBothParts) {
    EXPECT_THAT(numbersOf(loadFile(write("a.complex16u", "\xFF\0"s))), ElementsAre(1, -1));
    EXPECT_THAT(numbersOf(loadFile(write("a.complex16s", "\x40\x80"))), ElementsAre(0.5, -1));
    EXPECT_THAT(numbersOf(loadFile(write("a.complex32u", "\xFF\xFF\0\0"s))), ElementsAre(1, -1));
    EXPECT_THAT(numbersOf(loadFile(write("a.complex32s", "\0\x40\0\x80"s))), ElementsAre(0.5, -1));
    EXPECT_THAT(numbersOf(loadFile(write("a.complex", bytesOf<float>({3, 4})))), ElementsAre(3, 4));
}

TEST_F(Recordings, TheNameGivesRateAndCentre) {
    const std::vector<std::tuple<std::string, double, double>> names{
        {"a_433.92MHz_250ksps.cu8", 433.92e6, 250e3},
        {"g001_433.92M_250k.cu8", 433.92e6, 250e3},
        {"gqrx_20240101_120000_433920000_250000_fc.raw", 433.92e6, 250e3},
        {"RTL-SDR-20240102_030405-433_920MHz-1MSps.complex16u", 433.92e6, 1e6},
        {"HackRF-20240102_030405-2_45GHz-2_4MSps-1_75MHz.complex16s", 2.45e9, 2.4e6},
        {"USRP-27_145MHz-250KSps-200KHz.complex", 27.145e6, 250e3},
        {"AirSpy-20240102_130405-315MHz-2_500MSps.complex", 315e6, 2.5e6},
        {"door_433_920MHz_2_4MSps.cu8", 433.92e6, 2.4e6},
        {"868_3MHz_2_048MSps.cs8", 868.3e6, 2.048e6},
        {"door_2_4MSps_868MHz.cs8", 868e6, 2.4e6},
        {"20240102_030405_433MHz_2Msps.cu8", 433e6, 2e6},
        {"2024-01-12_433MHz-1MSps.complex", 433e6, 1e6},
        {"run_12_433MHz_2Msps.cu8", 433e6, 2e6},
        {"sensor-1_433MHz_2Msps.cu8", 433e6, 2e6},
        {"run_001_915MHz_2Msps.cu8", 915e6, 2e6},
        {"run_100_1090MHz_2Msps.cu8", 1090e6, 2e6},
        {"run_120_433.92MHz_2Msps.cu8", 433.92e6, 2e6},
        {"take_3_1MSps_5GHz.cs8", 5e9, 1e6},
        {"433MHz_1_250ksps.cu8", 433e6, 250e3},
        {"bw_200kHz_96,5MHz_1Msps.cu8", 96.5e6, 1e6}};
    for (const auto& [name, centre, rate] : names) {
        const Axis axis = loadFile(write(name, std::string(16, '\0'))).data.axes[0];
        EXPECT_DOUBLE_EQ(axis.step, 1 / rate) << name;
        EXPECT_DOUBLE_EQ(axis.centreFrequency, centre) << name;
    }
}

TEST_F(Recordings, RawFilesTakeTypeShapeByteOrderAndOffset) {
    const std::string path = write("a.bin", "abc\0\0\0\1\0\2\0\3\0\4\0\5"s);
    const LoadedSource read =
        loadFile(path, {{"raw-type", "u16"}, {"shape", "2x3"}, {"byte-order", "big"}, {"offset", "3"}});
    EXPECT_THAT(read.info.shape, ElementsAre(2, 3));
    EXPECT_EQ(numbersOf(read), countingTo(6));
    EXPECT_THAT(read.data.warnings, IsEmpty());
    EXPECT_THAT(loadFile(path, {{"raw-type", "u16"}}).data.warnings, ElementsAre(HasSubstr("left over")));
    EXPECT_THAT(refusalOf(path), HasSubstr("--raw-type"));
    EXPECT_THAT(refusalOf(path, {{"raw-type", "u16"}, {"shape", "4x4"}}), HasSubstr("too few"));
    EXPECT_THAT(refusalOf(path, {{"raw-type", "u16"}, {"offset", "99"}}), HasSubstr("offset 99"));
    EXPECT_THAT(refusalOf(path, {{"raw-type", "u12"}}), HasSubstr("cs16"));
    EXPECT_THAT(refusalOf(path, {{"raw-type", "u16"}, {"iq", "on"}}), HasSubstr("--raw-type cs16"));
}

TEST_F(Recordings, SigmfOpensByEitherFile) {
    const std::string meta = sigmf(R"("core:datatype": "ci16_be", "core:sample_rate": 2e6, "core:num_channels": 2)",
                                   R"({"core:sample_start": 0, "core:frequency": 915e6, "core:header_bytes": 2})",
                                   "hi\x40\0\xC0\0\x20\0\0\0"s);
    for (const std::string& path : {meta, pathOf("a.b.sigmf-data")}) {
        const LoadedSource read = loadFile(path);
        EXPECT_THAT(read.info.shape, ElementsAre(1, 2));
        EXPECT_THAT(numbersOf(read), ElementsAre(0.5, -0.5, 0.25, 0));
        EXPECT_EQ(read.data.axes[0].step, 5e-7);
        EXPECT_EQ(read.data.axes[0].centreFrequency, 915e6);
        EXPECT_THAT(read.data.warnings, IsEmpty());
    }
}

TEST_F(Recordings, EachSigmfTuningIsAVariable) {
    const std::string meta = sigmf(R"("core:datatype": "cf32_le", "core:sample_rate": 2, "core:offset": 100)",
                                   R"({"core:sample_start": 100, "core:frequency": 1e6},
                                      {"core:sample_start": 101, "core:frequency": 2e6}, {"core:sample_start": 102},
                                      {"core:sample_start": 103, "core:frequency": 1e6},
                                      {"core:sample_start": 104, "core:frequency": 9e6})",
                                   bytesOf<float>({0, 1, 2, 3, 4, 5, 6, 7}));
    const LoadedSource longest = loadFile(meta);
    EXPECT_THAT(numbersOf(longest), ElementsAre(2, 3, 4, 5));
    EXPECT_EQ(longest.data.axes[0].centreFrequency, 2e6);
    EXPECT_EQ(longest.data.axes[0].origin, 0.5);
    EXPECT_THAT(longest.data.warnings, ElementsAre(HasSubstr("one of 3 tunings")));

    const LoadedSource last = loadFile(meta, {{"variable", "tuning2"}});
    EXPECT_THAT(numbersOf(last), ElementsAre(6, 7));
    EXPECT_EQ(last.data.axes[0].centreFrequency, 1e6);
    EXPECT_THAT(last.data.warnings, IsEmpty());

    const LoadedSource all = loadFile(meta, {{"variable", "all"}});
    EXPECT_EQ(numbersOf(all), countingTo(8));
    EXPECT_EQ(all.data.axes[0].centreFrequency, 0);
}

TEST_F(Recordings, SigmfFaultsAreNamed) {
    const std::string type = R"("core:datatype": "cu8", "core:sample_rate": 1)";
    EXPECT_THAT(refusalOf(sigmf(R"("core:datatype": "ru8")", "", "abcd"), {{"iq", "on"}}), HasSubstr("real samples"));
    EXPECT_THAT(refusalOf(sigmf("", "", "abcd")), HasSubstr("core:datatype"));
    EXPECT_THAT(refusalOf(sigmf(R"("core:datatype": "cq7")", "", "abcd")), HasSubstr("cq7"));
    EXPECT_THAT(refusalOf(sigmf(type + R"(, "core:num_channels": 1e30)", "", "abcd")), HasSubstr("num_channels"));
    EXPECT_THAT(refusalOf(write("lone.sigmf-data", "abcd")), HasSubstr("lone.sigmf-meta"));
    EXPECT_THAT(refusalOf(write("a.b.sigmf-meta", "{\"global\": ")), HasSubstr("cut off"));
}

TEST_F(Recordings, ARealEndingWithARadiosNameIsIq) {
    const std::string stem = "2024-03-05_10-20-00_6000000SPS_1701300000Hz";
    const std::string samples = bytesOf<std::int16_t>({8192, -16384});
    const std::string path = write(stem + ".s16", samples);
    for (const std::string& one : {path, write(stem + ".f32", bytesOf<float>({0.25, -0.5}))}) {
        const LoadedSource read = loadFile(one);
        EXPECT_THAT(read.info.shape, ElementsAre(1));
        EXPECT_THAT(numbersOf(read), ElementsAre(0.25, -0.5));
        EXPECT_EQ(read.data.axes[0].centreFrequency, 1701.3e6);
    }
    EXPECT_THAT(numbersOf(loadFile(path, {{"raw-type", "s16"}})), ElementsAre(8192, -16384));
    EXPECT_THAT(numbersOf(loadFile(path, {{"iq", "off"}})), ElementsAre(8192, -16384));
    EXPECT_THAT(numbersOf(loadFile(write("a.s16", samples), {{"iq", "on"}})), ElementsAre(0.25, -0.5));
    for (const char* name : {"a.s16", "tone_440Hz_48ksps.s16", "a_1MHz.s16", "g1_433.92M_250k.am.s16"})
        EXPECT_THAT(loadFile(write(name, samples)).info.shape, ElementsAre(2)) << name;
}

TEST_F(Recordings, EitherSigmfFileMayBeCompressed) {
    const auto save = [&](const std::string& name, const std::string& bytes) {
        // "T" writes the bytes as they are.
        gzFile file = gzopen(pathOf(name).c_str(), name.ends_with(".gz") ? "wb" : "wbT");
        gzwrite(file, bytes.data(), unsigned(bytes.size()));
        gzclose(file);
        return pathOf(name);
    };
    for (const auto& [meta, data] : {std::pair("a.sigmf-meta", "a.sigmf-data.gz"),
                                     {"b.sigmf-meta.gz", "b.sigmf-data"},
                                     {"c.sigmf-meta.gz", "c.sigmf-data.gz"}}) {
        for (const std::string& path :
             {save(meta, R"({"global": {"core:datatype": "cf32_le"}})"), save(data, bytesOf<float>({3, 4}))})
            EXPECT_THAT(numbersOf(loadFile(path)), ElementsAre(3, 4)) << path;
    }
}

} // namespace
} // namespace fftx
