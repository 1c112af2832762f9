#include "analysis/Accuracy.h"
#include "app/CommandTest.h"
#include "documents/CopyAs.h"
#include "formats/FilterRun.h"

#include <filesystem>
#include <fstream>

namespace fftx {
namespace {

using testing::HasSubstr;

class LongSignals : public CommandTest {
protected:
    /// Just enough doubles to be streamed.
    static constexpr Index length = (Index(1) << 22) + 1000;

    /// Zeros, but for these samples.
    void writeSamples(const std::string& name, const std::map<Index, double>& samples) const {
        write(name, "");
        std::filesystem::resize_file(path(name), length * sizeof(double));
        std::fstream file(path(name), std::ios::binary | std::ios::in | std::ios::out);
        for (const auto& [position, value] : samples)
            file.seekp(position * Index(sizeof value)).write(reinterpret_cast<const char*>(&value), sizeof value);
    }
    Array saved(const std::string& name) const { return Loader().load({{path(name)}}).data.values; }
    Settings settingsOf(const SettingTexts& texts) const {
        Settings settings = settingsFromTexts(texts);
        settings.source.path = path("a.f64");
        settings.device.backend = Backend::Fftw;
        return settings;
    }
};

TEST_F(LongSignals, AMaskStatesItsResolution) {
    writeSamples("a.f64", {{3'000'000, 1}});
    const ProgramResult result = shell("fx filter a.f64 --rate 8000 --lowpass 1000 --backend fftw -o out.wav --json");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.json()["shape"][0], length);
    EXPECT_NEAR(result.json()["resolution"].get<double>(), 8 * 8000 / 0x1p18, 1e-9);
    EXPECT_FALSE(result.json().contains("kernel"));
    const Array sound = saved("out.wav");
    ASSERT_EQ(sound.shape(), Shape{length});
    for (const Index lag : {-6, -1, 1, 2, 3})
        EXPECT_NEAR(sound.at<float>({3'000'000 + lag}), std::sin(M_PI * double(lag) / 4) / (M_PI * double(lag)), 1e-5);

    const Settings settings = settingsOf({{"rate", "8000"}, {"lowpass", "1000"}});
    const FilterJob job = filterJobOf(Loader().streamedJob(settings).value(), settings);
    EXPECT_THAT(filterMethodsSentence(settings, job, {.backend = Backend::Fftw}, {}), HasSubstr("over 0.244 Hz."));
    EXPECT_THAT(streamingInWords(filterStreamingOf(job), "Hz"), HasSubstr("a resolution of 0.244 Hz"));
}

TEST_F(LongSignals, APeakAtTheVeryEndStillScalesOrRefusesTheFile) {
    writeSamples("a.f64", {{5, 0.5}, {length - 1, 4}});
    const std::string command = "fx filter a.f64 --rate 8000 --kernel box:1 --backend fftw -o ";
    const ProgramResult result = shell(command + "out.flac");
    EXPECT_THAT(result.out, HasSubstr("in blocks of"));
    EXPECT_THAT(result.err, HasSubstr("full scale is 4."));
    const Array sound = saved("out.flac");
    EXPECT_NEAR(sound.at<float>({5}), 0.125, 1e-6);
    EXPECT_NEAR(sound.at<float>({length - 1}), 1, 1e-6);

    writeSamples("a.f64", {{length - 1, 1e40}});
    write("out.wav", "earlier");
    EXPECT_THAT(shell(command + "out.wav").err, HasSubstr("32-bit floats cannot hold"));
    EXPECT_EQ(contents("out.wav"), "earlier");
}

TEST_F(LongSignals, ChannelsInRowsAreSavedInTheirPlaces) {
    writeSamples("a.f64", {{7, 3}, {length / 2 + 1'000'000, 6}});
    const FilterRequest request{
        settingsOf({{"shape", fmt::format("2x{}", length / 2)}, {"axes", "1"}, {"kernel", "box:3"}}), path("out.npy")};
    ASSERT_TRUE(runFilter(request, *makeLocalPipeline()).streaming);
    const Array expected = Array::zeros(DType::Float64, {2, length / 2});
    for (const Index offset : {-1, 0, 1}) {
        expected.at<double>({0, 7 + offset}) = 1;
        expected.at<double>({1, 1'000'000 + offset}) = 2;
    }
    EXPECT_LT(deviationOf(saved("out.npy"), expected).maxAbs, 1e-14);
}

TEST_F(LongSignals, ATableContinuesItsTimesFromBlockToBlock) {
    const FilterJob job{{plainDataset(Array::zeros(DType::Float32, {3}))}};
    std::vector<float> values{1, 2, 3};
    saveFiltered(path("out.csv"), job, {}, [&](const BlockVisitor& visit) {
        visit({0}, Array::wrap(values.data(), {2}));
        visit({2}, Array::wrap(&values[2], {1}));
    });
    EXPECT_EQ(contents("out.csv"), "sample,value\n0,1\n1,2\n2,3\n");
}

TEST_F(LongSignals, CancellingLeavesTheEarlierFile) {
    writeSamples("a.f64", {});
    write("out.npy", "earlier");
    std::stop_source stop;
    const Progress progress{stop.get_token(), [&](const std::string&, double fraction) {
                                if (fraction > 0.2)
                                    stop.request_stop();
                            }};
    EXPECT_THROW(runFilter({settingsOf({{"kernel", "box:3"}}), path("out.npy")}, *makeLocalPipeline(), progress),
                 Error);
    EXPECT_EQ(contents("out.npy"), "earlier");
    EXPECT_EQ(shell("ls").out, "a.f64\nout.npy\n");
}

TEST_F(LongSignals, MissingValuesAreStillMended) {
    writeSamples("a.f64", {{999'999, 2}, {1'000'000, NAN}, {1'000'001, 4}});
    ASSERT_EQ(shell("fx convert a.f64 --gaps interpolate -o out.npy").status, 0);
    EXPECT_EQ(saved("out.npy").at<double>({1'000'000}), 3);
    const FilterRun run =
        runFilter({settingsOf({{"kernel", "box:1"}, {"method", "direct"}, {"gaps", "hold"}}), path("out.npy")},
                  *makeLocalPipeline());
    EXPECT_FALSE(run.streaming);
    EXPECT_EQ(saved("out.npy").at<double>({1'000'000}), 2);
    EXPECT_THAT(shell("fx convert a.f64 -o out.npy").err, HasSubstr("missing"));
}

TEST_F(LongSignals, WhatCannotStreamIsRefusedWithTheReason) {
    write("a.s8", "");
    std::filesystem::resize_file(path("a.s8"), Index(1) << 42);
    EXPECT_THAT(shell("fx filter a.s8 --keep 5 --backend fftw").err, HasSubstr("needs the whole spectrum at once"));
    EXPECT_THAT(shell("fx convert a.s8 --prepared --window hann -o out.npy").err, HasSubstr("--segment"));
}

TEST_F(LongSignals, ConvertKeepsEveryByte) {
    writeSamples("a.f64", {{0, 1}, {1 << 20, 2}, {length - 1, 3}});
    const ProgramResult result = shell(fmt::format("fx convert a.f64 --shape 2x{} -o out.npy --json", length / 2));
    EXPECT_EQ(result.json()["shape"], nlohmann::json({2, length / 2}));
    EXPECT_TRUE(contents("out.npy").ends_with(contents("a.f64")));
    EXPECT_EQ(saved("out.npy").shape(), (Shape{2, length / 2}));
}

TEST_F(LongSignals, ConvertPreparesSegmentBySegment) {
    writeSamples("a.f64", {{4'000'001, 8}});
    ASSERT_EQ(
        shell("fx convert a.f64 --prepared --segment 4 --overlap 2 --window hann --precision single -o out.npy").status,
        0);
    const Array expected = Array::zeros(DType::Float32, {length / 2 - 1, 4});
    expected.at<float>({1'999'999, 3}) = expected.at<float>({2'000'000, 1}) = 4;
    EXPECT_LT(deviationOf(saved("out.npy"), expected).maxAbs, 1e-6);
}

} // namespace
} // namespace fftx
