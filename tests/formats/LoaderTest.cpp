#include "analysis/UnitNames.h"
#include "formats/FileTest.h"
#include "formats/Save.h"
#include "fuzz/FuzzTargets.h"

#include <fstream>
#include <random>

namespace fftx {
namespace {

class Loading : public FileTest {
protected:
    /// Five thousand million complex bytes, of which only the last is stored.
    std::string sparseCapture() const {
        std::ofstream(pathOf("a_2Msps.cs8"), std::ios::binary).seekp(9'999'999'998) << "\x40\x20";
        return pathOf("a_2Msps.cs8");
    }
};

TEST_F(Loading, SaysWhyAFileCannotBeOpened) {
    EXPECT_THAT(refusalOf(pathOf("absent.npy")), HasSubstr("does not exist"));
    EXPECT_THAT(refusalOf(pathOf("")), HasSubstr("is a folder"));
    EXPECT_THAT(refusalOf(write("a.wav", "")), HasSubstr("is empty"));
    EXPECT_THAT(refusalOf(write("a.xyz", std::string(100, '\1'))), HasSubstr("not in a format"));
    EXPECT_THAT(refusalOf(write("a.csv.gz", "\x1F\x8B\x08")), HasSubstr("gzip"));
}

TEST_F(Loading, NoReaderAcceptsAFileOfAnotherKind) {
    for (const FileFilter& format : readableFormats())
        EXPECT_NE(refusalOf(write("a.dat", std::string(3000, '\x81')), {{"format", format.name}}), "") << format.name;
}

TEST_F(Loading, SettingsReplaceTheCalibration) {
    saveNpy(pathOf("a.npy"), countingArray(DType::Float32, {3, 4}));
    const auto axes = [&](const SettingTexts& texts) { return loadFile(pathOf("a.npy"), texts).data.axes; };
    EXPECT_THAT(axes({{"rate", "100"}, {"axes", "-1"}}), ElementsAre(Axis{"axis 0"}, Axis{"time", 0.01, 0, "s"}));
    EXPECT_THAT(axes({{"step", "2,3"}, {"unit", "um"}}),
                ElementsAre(Axis{"axis 0", 2, 0, "µm"}, Axis{"axis 1", 3, 0, "µm"}));
    EXPECT_THAT(refusalOf(pathOf("a.npy"), {{"step", "1,2,3"}}), HasSubstr("3 steps"));
    EXPECT_THAT(refusalOf(pathOf("a.npy"), {{"rate", "0"}}), HasSubstr("positive"));
}

TEST_F(Loading, ReadsAgainOnlyWhenItMust) {
    const std::string path = write("a.csv", "3\n1\n2\n");
    Loader loader;
    const Array first = loader.load(settingsFor(path)).data.values;
    write("a.csv", "7\n1\n2\n");
    EXPECT_NE(refusalOf([&] { loader.load(settingsFor(pathOf("absent.csv"))); }), "");
    EXPECT_TRUE(loader.load(settingsFor(path, {{"rate", "5"}, {"window", "hann"}})).data.values.isSameView(first));
    loader.forget();
    EXPECT_THAT(numbersOf(loader.load(settingsFor(path))), ElementsAre(7, 1, 2));
}

TEST_F(Loading, OnlyAViewOfAHugeCaptureIsAnExcerptUnasked) {
    const std::string path = sparseCapture();
    const ViewedSource viewed = Loader().forViewing(settingsFor(path));
    const LoadedSource first = Loader().load(viewed.settings);
    EXPECT_THAT(first.info.shape, ElementsAre(5'000'000'000));
    EXPECT_THAT(first.data.values.shape(), ElementsAre(1 << 20));
    EXPECT_THAT(first.data.name, HasSubstr("samples 0 to 1048575 of 5000000000"));
    EXPECT_TRUE(viewed.automaticExcerpt);
    EXPECT_TRUE(Loader().forViewing(viewed.settings).automaticExcerpt);
    EXPECT_FALSE(inspectSource(settingsFor(path)).excerpt);
    for (const auto& [slice, count] : std::map<std::string, Index>{{"5:9", 4}, {"-7::2", 4}, {"::2", 1 << 19}}) {
        const ViewedSource sliced = Loader().forViewing(settingsFor(path, {{"slice", slice}}));
        EXPECT_EQ(resolveJob(Loader().job(sliced.settings)).source.size(), count) << slice;
        EXPECT_EQ(sliced.automaticExcerpt.has_value(), slice == "::2");
    }

    const LoadedSource last = loadFile(path, {{"excerpt-start", "4999999998"}});
    EXPECT_THAT(numbersOf(last), ElementsAre(0, 0, 0.5, 0.25));
    EXPECT_DOUBLE_EQ(last.data.axes[0].origin, 4999999998 / 2e6);
    EXPECT_THAT(numbersOf(Loader().job(settingsFor(path, {{"slice", "-1:"}})).data.values), ElementsAre(0.5, 0.25));
    EXPECT_THAT(refusalOf(path, {{"excerpt-start", "5000000000"}}), HasSubstr("outside"));
    EXPECT_THAT(refusalOf(path, {{"format", "table"}}), HasSubstr("the limit"));
}

TEST_F(Loading, CanBeCancelled) {
    std::stop_source stop;
    stop.request_stop();
    EXPECT_THROW(Loader().load(settingsFor(write("a.csv", "1\n2\n")), {stop.get_token()}), Error);
}

/// Keeps the fuzz targets and their seeds working between runs of scripts/fuzz.
TEST(Parsers, AcceptTheirSeedsAndSurviveMutations) {
    std::mt19937 random(1);
    for (const FuzzTarget& target : fuzzTargets()) {
        for (const std::string& seed : target.seeds) {
            EXPECT_NO_THROW(target.parse(seed)) << target.name << ": " << seed;
            for (int round = 0; round < 50; ++round) {
                std::string mutant = seed;
                for (int change = 0; change < 3; ++change)
                    mutant[random() % mutant.size()] = seed[random() % seed.size()];
                try {
                    target.parse(mutant);
                } catch (const Error& error) {
                    EXPECT_NE(error.problem(), "");
                }
            }
        }
    }
}

TEST(Units, ReciprocalLengthsHaveOneSpelling) {
    for (const char* spelling : {"1/um", "1 / micron", "/µm", "um^-1", "[um-1]", "µm⁻¹"})
        EXPECT_EQ(unitSymbol(spelling), "1/µm") << spelling;
    for (const char* spelling : {"1/A", "Angstroms^-1", "å-1"})
        EXPECT_EQ(unitSymbol(spelling), "1/Å") << spelling;
    for (const char* other : {"1/1000 s", "m/s", "m s-1", "M-1", "1", ""})
        EXPECT_EQ(unitSymbol(other), other);
}

} // namespace
} // namespace fftx
