#include "formats/FileTest.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// Tables in which one sensor's rows follow the other's, and their times run on.
class LongForm : public FileTest {
protected:
    /// Longer than the part from which a table's layout is learnt.
    static constexpr int block = 1200;

    /// It has whole cycles, so that the two meet without a leap.
    static double tone(int sensor, int i) { return std::round(1000 * std::sin(M_PI * (1 + sensor) * i / 50)) / 100; }
    static std::vector<double> toneValues(int sensor, int count = block) {
        std::vector<double> values = countingTo(count);
        std::ranges::transform(values, values.begin(), [=](double i) { return tone(sensor, int(i)); });
        return values;
    }

    /// In `row`, {0} is the time, {1} the name and {2} the value.
    std::string blocks(const std::string& heading, const char* row, const char* first, const char* second,
                       double leap = 0) const {
        return write("a.txt", heading + rows(2 * block, [=](int i) {
                                  const bool isFirst = i < block;
                                  return fmt::format(fmt::runtime(row), i * 0.25, isFirst ? first : second,
                                                     isFirst ? tone(0, i) : tone(1, i - block) + leap);
                              }));
    }

    static void expectBothTones(const std::string& path, SettingTexts texts, const std::string& first,
                                const std::string& second, double step = 0.25) {
        const LoadedSource both = loadFile(path, texts);
        EXPECT_THAT(both.data.axes.at(1).labels, ElementsAre(first, second));
        EXPECT_DOUBLE_EQ(both.data.axes[0].step, step);
        texts.emplace_back("channel", first);
        EXPECT_EQ(numbersOf(loadFile(path, texts)), toneValues(0));
        texts.back().second = second;
        EXPECT_EQ(numbersOf(loadFile(path, texts)), toneValues(1));
    }

    static void expectOneQuietSignal(const std::string& path, const SettingTexts& texts = {}) {
        const LoadedSource read = loadFile(path, texts);
        EXPECT_THAT(read.data.shape(), ElementsAre(2 * block));
        EXPECT_THAT(read.data.warnings, IsEmpty());
    }

    const SettingTexts apart{{"repeated-times", "channels"}};
};

TEST_F(LongForm, AHeadingThatNamesSensorsGivesChannels) {
    expectBothTones(blocks("time (s),sensor,v\n", "{},{},{}", "left", "right"), {}, "left", "right");
    expectBothTones(blocks("Channel Name;t (s);v\n", "{1};{0};{2}", "hall", "attic"), {}, "hall", "attic");
    expectBothTones(blocks("sensor,v\n", "{1},{2}", "left", "right"), {}, "left", "right", 1);
    expectOneQuietSignal(blocks("time (s),sensor,v\n", "{},{},{}", "left", "right"), {{"repeated-times", "merge"}});
}

TEST_F(LongForm, SensorsTakeTurnsWithNoTimesToo) {
    const std::string text =
        rows(2 * block, [](int i) { return fmt::format("{},{}", "AB"[i % 2], tone(i % 2, i / 2)); });
    expectBothTones(write("a.csv", "sensor,v\n" + text), {}, "A", "B", 1);
    EXPECT_THAT(refusalOf(write("a.csv", "which,v\n" + text)), HasSubstr(R"(from "A" to "B" on line 3)"));
}

TEST_F(LongForm, AShorterSensorWithNoTimesEndsInMissingValues) {
    const std::string text = rows(50, [](int i) { return fmt::format("{},{}", i < 30 ? "a" : "b", tone(0, i)); });
    const LoadedSource read = loadFile(write("a.csv", "sensor,v\n" + text), {{"gaps", "keep"}});
    ASSERT_THAT(read.data.shape(), ElementsAre(30, 2));
    EXPECT_EQ(read.data.values.value({19, 1}).real(), tone(0, 49));
    EXPECT_EQ(read.info.gaps.missingValues, 10);
}

TEST_F(LongForm, WordsThatResembleSensorsAreADoubt) {
    for (const auto& [heading, row] :
         {std::pair("time (s),where,v\n", "{},{},{}"), {"", "{} {} {}"}, {"", "[{} s] INFO daq {} temp={}"}}) {
        SCOPED_TRACE(row);
        const std::string path = blocks(heading, row, "left", "right");
        EXPECT_THAT(refusalOf(path), AllOf(HasSubstr(R"(from "left" to "right" on line 120)"), HasSubstr("2 sensors"),
                                           HasSubstr("--repeated-times channels")));
        expectBothTones(path, apart, "left", "right");
        expectOneQuietSignal(path, {{"repeated-times", "merge"}});
    }
}

TEST_F(LongForm, SoAreNumberedSensorsAndAnyWordsAtWhichTheValuesLeap) {
    const std::string numbered = blocks("time (s),sensor,v\n", "{},{},{}", "1", "2");
    EXPECT_THAT(refusalOf(numbered), HasSubstr(R"("sensor 1" to "sensor 2")"));
    expectBothTones(numbered, apart, "sensor 1", "sensor 2");
    EXPECT_THAT(refusalOf(blocks("time (s),room,v\n", "{},{},{}", "hall", "attic", 20)), HasSubstr("2 sensors"));
}

TEST_F(LongForm, OtherWordsOverAnUnbrokenSignalCostAWarning) {
    const std::string path = blocks("time (s),room,v\n", "{},{},{}", "hall", "attic");
    const LoadedSource read = loadFile(path);
    EXPECT_THAT(read.data.shape(), ElementsAre(2 * block));
    EXPECT_THAT(read.data.warnings, ElementsAre(HasSubstr(R"("room" changes from "hall" to "attic" on line 1202)")));
    expectBothTones(path, apart, "hall", "attic");
}

TEST_F(LongForm, AStatusLeavesOneSignalEvenWhereItLeaps) {
    expectOneQuietSignal(blocks("time (s),sensor_status,v\n", "{},{},{}", "left", "right", 20));
    expectOneQuietSignal(blocks("time (s),heater,v\n", "{},{},{}", "OFF", "ON", 20));
    expectOneQuietSignal(blocks("", "{} {} {}", "idle", "measuring", 20));
    expectOneQuietSignal(blocks("", "[{0} s] temp={2} mode={1}", "eco", "boost", 20));
    const auto weather = [](int i) {
        return fmt::format("{},{},{}", i, i * i / 5000 % 2 == 0 ? "fog" : "drizzle", tone(0, i));
    };
    expectOneQuietSignal(write("a.csv", "time (s),sky,v\n" + rows(2 * block, weather)));
}

} // namespace
} // namespace fftx
