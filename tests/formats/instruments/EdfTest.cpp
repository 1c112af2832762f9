#include "EdfFixture.h"
#include "formats/FileFormat.h"
#include "formats/FileTest.h"

#include <edflib.h>

#include <cmath>
#include <numbers>

namespace fftx {
namespace {

class EdfFiles : public FileTest {
protected:
    static double toneAt(int channel, double time) {
        return 20 * std::sin(2 * std::numbers::pi * (5 + channel) * time);
    }

    /// Three seconds, written by EDFlib.
    std::string recording(int type) const {
        std::string path = pathOf("night.rec");
        const std::vector<fixture::EdfChannel> channels{
            {"Fz", 64, "uV"}, {"Breath", 16, "%"}, {"ECG", 64, "mV"}, {"Status", 256, ""}};
        const int file = edfopen_file_writeonly(path.c_str(), type, int(channels.size()));
        const int top = type == EDFLIB_FILETYPE_BDFPLUS ? 8388607 : 32767;
        for (int i = 0; i < std::ssize(channels); ++i) {
            edf_set_label(file, i, channels[i].label.c_str());
            edf_set_physical_dimension(file, i, channels[i].unit.c_str());
            edf_set_samplefrequency(file, i, channels[i].samples);
            edf_set_digital_minimum(file, i, -top - 1);
            edf_set_digital_maximum(file, i, top);
            edf_set_physical_minimum(file, i, -30);
            edf_set_physical_maximum(file, i, 70);
        }
        for (int second = 0; second < 3; ++second) {
            for (int i = 0; i < std::ssize(channels); ++i) {
                std::vector<double> values = countingTo(channels[i].samples);
                for (double& value : values)
                    value = toneAt(i, second + value / channels[i].samples);
                edfwrite_physical_samples(file, values.data());
            }
        }
        edfclose_file(file);
        return path;
    }

    static std::vector<double> halves(Index count) {
        std::vector<double> values = countingTo(count);
        for (double& value : values)
            value /= 2;
        return values;
    }
};

TEST_F(EdfFiles, GivePhysicalValuesForTheMainRate) {
    for (const auto& [type, digitalStep] :
         {std::pair(EDFLIB_FILETYPE_EDFPLUS, 100 / 65535.0), {EDFLIB_FILETYPE_BDFPLUS, 100 / 16777215.0}}) {
        const std::string path = recording(type);
        const LoadedSource all = loadFile(path);
        std::vector<double> expected;
        for (int i = 0; i < 192; ++i)
            expected.insert(expected.end(), {toneAt(0, i / 64.0), toneAt(2, i / 64.0)});
        // EDFlib cuts off the fraction of a step.
        EXPECT_THAT(numbersOf(all), Pointwise(DoubleNear(1.01 * digitalStep), expected));
        EXPECT_EQ(all.info.axes[0], (Axis{"time", 1.0 / 64, 0, "s"}));
        EXPECT_THAT(all.info.axes[1].labels, ElementsAre("Fz", "ECG"));
        EXPECT_THAT(all.info.channelUnits, ElementsAre("µV", "mV"));
        EXPECT_EQ(all.info.variables.size(), 3U);

        const std::vector<double> whole = numbersOf(all);
        EXPECT_THAT(numbersOf(loadFile(path, {{"excerpt-start", "60"}, {"excerpt-length", "70"}})),
                    ElementsAreArray(whole.begin() + 120, whole.begin() + 260));
        const LoadedSource slow = loadFile(path, {{"variable", "16Hz"}});
        EXPECT_EQ(slow.info.shape, Shape{48});
        EXPECT_EQ(slow.info.unit, "%");
        EXPECT_NEAR(numbersOf(slow)[17], toneAt(1, 17 / 16.0), 1.01 * digitalStep);
        expectCutsAreNoticed(path);
    }
}

TEST_F(EdfFiles, MayBendTheRulesOfTheHeader) {
    for (const char* micro : {"\xB5V", "µV", "\x83\xCAV", "uV"}) {
        const fixture::Edf edf{.channels = {{"F\xE9", 4, micro, {"-50,0", "+50", "-100", "100"}}},
                               .statedRecords = "-1",
                               .date = "1/2/2024"};
        const LoadedSource loaded = loadFile(write("bent.edf", edf.bytes() + "end"));
        EXPECT_EQ(numbersOf(loaded), halves(12));
        EXPECT_EQ(loaded.info.unit, "µV");
        EXPECT_THAT(loaded.info.warnings, IsEmpty());
    }
    for (const char* stated : {"2", "9"}) {
        const LoadedSource loaded = loadFile(write("count.edf", fixture::Edf{.statedRecords = stated}.bytes()));
        EXPECT_EQ(numbersOf(loaded), halves(12));
        EXPECT_THAT(loaded.info.warnings, ElementsAre(HasSubstr("3 were read")));
    }
    const LoadedSource bare =
        loadFile(write("bare.edf", fixture::Edf{.channels = {{.ranges = {"0", "0", "0", "0"}}}}.bytes()));
    EXPECT_EQ(numbersOf(bare), countingTo(12));
    EXPECT_EQ(bare.info.unit, "");
    EXPECT_THAT(bare.info.warnings, ElementsAre(HasSubstr("no range")));
}

TEST_F(EdfFiles, KeepTheirPauses) {
    const auto opened = [&](const std::vector<std::string>& starts) {
        return openFile({InputFile(write("paused.edf", fixture::Edf{.starts = starts}.bytes())), {}, {}});
    };
    EXPECT_THAT(opened({"+0.25", "+0.75", "+1.25"}).times, IsEmpty());
    EXPECT_TRUE(opened({"+0", "+0.5", "+1.3"}).info.gaps.uneven);
    EXPECT_THAT(refusalOf([&] { opened({"+0", "+3", "+2"}); }), AllOf(HasSubstr("EDF+D"), HasSubstr("record 2")));

    const OpenedFile paused = opened({"+0", "+0.5", "+1.5"});
    EXPECT_THAT(paused.times, ElementsAre(0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.5, 1.625, 1.75, 1.875));
    EXPECT_EQ(paused.info.gaps.missingRows, 4);
    EXPECT_THAT(numbersOf(loadFile(pathOf("paused.edf"), {{"gaps", "zero"}})),
                ElementsAre(0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 0, 0, 0, 0, 4, 4.5, 5, 5.5));
}

TEST_F(EdfFiles, WithNoSignalAreNamed) {
    const fixture::Edf hypnogram{.channels = {}, .duration = "0", .starts = {"+0", "+30", "+60"}};
    EXPECT_THAT(refusalOf(write("stages.edf", hypnogram.bytes())), HasSubstr("only annotations"));
    EXPECT_THAT(refusalOf(write("eye.edf", std::string("SR_RESEARCH_1000FILE") + std::string(400, '\0'))),
                HasSubstr("not a recording in the European Data Format"));
}

} // namespace
} // namespace fftx
