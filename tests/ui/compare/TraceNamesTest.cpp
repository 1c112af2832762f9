#include "documents/TraceNames.h"

#include "documents/SettingWords.h"
#include "settings/SettingFields.h"

#include <gmock/gmock.h>

namespace fftx {
namespace {

/// The first is the current result, and the others are snapshots.
std::vector<std::string> namesOfTraces(const std::vector<SettingTexts>& traces) {
    std::vector<Pin> pins;
    for (std::size_t i = 1; i < traces.size(); ++i)
        pins.push_back({settingsFromTexts(traces[i])});
    return automaticTraceNames(settingsFromTexts(traces.front()), pins);
}

TEST(TraceNames, SayWhichSettingsDiffer) {
    using testing::ElementsAre;
    const std::pair<std::string, std::string> file("file", "/lab/a.csv");
    EXPECT_THAT(namesOfTraces({{file, {"window", "hann"}}, {file}, {file, {"window", "kaiser:8"}}}),
                ElementsAre("Hann", "No window", "Kaiser 8"));
    EXPECT_THAT(namesOfTraces({{file, {"segment", "1024"}, {"window", "hann"}}, {file}}),
                ElementsAre("Hann, Segments of 1024", "No window, No segments"));
    EXPECT_THAT(namesOfTraces({{{"generate", "tone:frequency=6"}}, {{"generate", "tone:frequency=6.5"}}}),
                ElementsAre("frequency 6", "frequency 6.5"));
    EXPECT_THAT(namesOfTraces({{file, {"norm", "ortho"}}, {file}}), ElementsAre("Norm ortho", "Norm backward"));
    EXPECT_THAT(namesOfTraces({{file, {"scale", "psd"}}, {file}, {file, {"window", "none"}}}),
                ElementsAre("", "pinned", "pinned 2"));
}

TEST(TraceNames, NameSettingsOnlyWhereTheFileDoesNotTell) {
    EXPECT_THAT(namesOfTraces({{{"file", "/a.csv"}, {"window", "hann"}},
                               {{"file", "/a.csv"}},
                               {{"file", "/b.csv"}},
                               {{"generate", "noise"}}}),
                testing::ElementsAre("a.csv, Hann", "a.csv, No window", "b.csv", "noise"));
}

TEST(TraceNames, KeepThePartOfAPathThatDiffers) {
    using testing::ElementsAre;
    EXPECT_THAT(distinguishingNames({"/lab/mon/scope.csv", "/lab/tue/scope.csv", "b.csv"}),
                ElementsAre("mon/scope.csv", "tue/scope.csv", "b.csv"));
    EXPECT_THAT(
        distinguishingNames({"/2024-03-01_bearing_test_run10_axial.csv", "/2024-03-01_bearing_test_run11_axial.csv"}),
        ElementsAre("run10", "run11"));
    EXPECT_THAT(distinguishingNames({"/a", "a", "/x/a"}), ElementsAre("/a", "a", "x/a"));
    const std::string stem(30, 'n');
    EXPECT_THAT(distinguishingNames({stem + "_a.csv", stem + "_a_b.csv"}), ElementsAre("a", "a_b"));
}

TEST(WindowWords, ControlsTakeThePlaceOfFlags) {
    EXPECT_EQ(withoutFlags("Pass over them (--skip-lines 3), or set the mark (--decimal comma, --separator)."),
              "Pass over them (“Skip lines: 3”), or set the mark (“Decimal mark: comma”, “Separator”).");
    EXPECT_EQ(withoutFlags("Give the size with --step and --unit. --time-column chooses."),
              "Give the size with “Steps” and “Step unit”. “Time column” chooses.");
    EXPECT_EQ(withoutFlags("Give the rate (--rate HZ)."), "Give the rate (“Rate”).");
    for (const char* text : {"\"my --rate file.csv\" is empty.", "'a --b.csv' and c--rate.csv", "error: i-- or --i",
                             "Try: rtl_sdr - | fft-explorer - --raw-type cu8"})
        EXPECT_EQ(withoutFlags(text), text);
}

} // namespace
} // namespace fftx
