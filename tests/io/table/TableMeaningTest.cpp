#include "io/AmbiguousFile.h"
#include "io/FileTest.h"
#include "io/table/TableFormats.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// Tables whose numbers are plain to read, but may mean more than one thing.
class TableMeanings : public FileTest {
protected:
    LoadedSource read(const std::string& text, const SettingTexts& settings = {}) const {
        return loadFile(write("a.csv", text), settings);
    }

    /// The table under each reading that it is refused with. The message must name their options.
    std::vector<LoadedSource> readings(const std::string& text) const {
        std::vector<LoadedSource> all;
        try {
            read(text);
        } catch (const AmbiguousFile& doubt) {
            for (const Reading& reading : doubt.readings()) {
                const auto& [option, value] = reading.settings.at(0);
                EXPECT_THAT(doubt.what(), HasSubstr(fmt::format("--{} {}", option, value)));
                all.push_back(read(text, reading.settings));
            }
        }
        return all;
    }

    static std::string rows(int count, const std::function<std::string(int)>& row) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += row(i) + "\n";
        return text;
    }
    static double wave(int i) { return std::sin(0.3 * i); }
    static std::vector<double> waves(int count, double scale = 1) {
        std::vector<double> values = countingTo(count);
        std::ranges::transform(values, values.begin(), [&](double i) { return scale * wave(int(i)); });
        return values;
    }
    static std::string run(double scale, double start = 0) {
        return rows(40, [&](int i) { return fmt::format("{},{}", start + i / 100.0, scale * wave(i)); });
    }

    /// The wave and its negative, at 100 Hz.
    void expectBoth(const std::string& text, const std::string& first, const std::string& second) const {
        EXPECT_THAT(read(text).data.axes.at(1).labels, ElementsAre(first, second));
        EXPECT_EQ(read(text).info.table.repeatedTimes, RepeatedTimes::Channels);
        EXPECT_THAT(read(text).data.warnings, IsEmpty());
        EXPECT_DOUBLE_EQ(read(text).data.axes[0].step, 0.01);
        EXPECT_EQ(numbersOf(read(text, {{"channel", first}})), waves(40));
        EXPECT_EQ(numbersOf(read(text, {{"channel", second}})), waves(40, -1));
    }
};

TEST_F(TableMeanings, TimeIsFoundInAnyColumnAndSpelling) {
    const auto expectStep = [&](const std::string& heading, double step, const char* unit,
                                const std::function<std::string(int)>& time) {
        const LoadedSource source =
            read(heading + rows(40, [&](int i) { return fmt::format("{},{}", wave(i), time(i)); }));
        EXPECT_EQ(numbersOf(source), waves(40)) << time(1);
        EXPECT_NEAR(source.data.axes[0].step / step, 1, 1e-4) << time(1);
        EXPECT_EQ(source.data.axes[0].unit, unit) << time(1);
    };
    expectStep("", 4e-6, "s", [](int i) { return fmt::format("{}", 4e-6 * i - 2e-3); });
    expectStep("mag,obs_mjd\n", 2, "day", [](int i) { return fmt::format("{}", 50000 + 2 * i); });
    expectStep("g,time\n", 0.05, "s", [](int i) { return fmt::format("10:20:0{}:{:03}", i / 20, i % 20 * 50); });
    expectStep("g,time\n", 0.04, "s", [](int i) { return fmt::format("10:20:0{}:{:02}", i / 25, i % 25); });
    expectStep("g,time\n", 86400, "s", [](int i) { return fmt::format("{} days 00:00:00", i); });
    expectStep("T,timestamp\n", 600, "s", [](int i) { return fmt::format("{:.6f}", 45356 + i / 144.0); });
    expectStep("T,time\n", 0.001, "s", [](int i) { return fmt::format("{:.3f}", 45356 + i / 1000.0); });
    expectStep("T,timestamp\n", 0.02, "s", [](int i) { return fmt::format("{}", 1704067200000 + Index(20) * i); });
    expectStep("T,ms\n", 0.02, "s", [](int i) { return fmt::format("{}", 20 * i); });
    expectStep("T,when\n", 3600, "s", [](int i) { return fmt::format("01/0{}/2024 {}:00", 2 + i / 24, i % 24); });
    const LoadedSource monitor =
        read(rows(40, [](int i) { return fmt::format("10:20:00.{:03} -> 512,{}", 10 * i, 300 + i % 7); }));
    EXPECT_THAT(monitor.info.shape, ElementsAre(40, 2));
    EXPECT_NEAR(monitor.data.axes[0].step, 0.01, 1e-9);
}

TEST_F(TableMeanings, WholeTimesWithNoUnitAreAskedAbout) {
    const std::string text = "timestamp,ax\n" + rows(40, [](int i) { return fmt::format("{},{}", 2 * i, wave(i)); });
    const std::vector<LoadedSource> all = readings(text);
    ASSERT_EQ(all.size(), 2U);
    EXPECT_EQ(all[0].data.axes[0].step, 2);
    EXPECT_EQ(all[1].data.axes[0].step, 0.002);
    EXPECT_EQ(all[1].info.table.timeUnit, "ms");
    const InputFile file(write("a.csv", text));
    EXPECT_THAT(tableFormat().open({file, {.rateHz = 500}, {}}).info.shape, ElementsAre(40))
        << "a rate replaces the unit";
    EXPECT_THAT(refusalOf([&] { read(text, {{"time-unit", "V"}}); }), HasSubstr("not a unit of time"));
    EXPECT_EQ(readings("timestamp,v\n45356,1\n45357,5\n45358,2\n").at(2).data.axes[0].step, 86400);

    const std::vector<LoadedSource> disputed = readings("# fs = 250\ntime,v\n" + run(1));
    EXPECT_DOUBLE_EQ(disputed.at(0).data.axes[0].step, 0.01);
    EXPECT_DOUBLE_EQ(disputed.at(1).data.axes[0].step, 0.004);
}

TEST_F(TableMeanings, ThousandsAreToldFromDecimals) {
    EXPECT_THAT(numbersOf(read("t;n\n0;2.500\n1;979\n2;4.037\n")), ElementsAre(2500, 979, 4037));
    EXPECT_THAT(numbersOf(read("t,n\n0,\"2,500\"\n1,979\n2,\"4,037\"\n")), ElementsAre(2500, 979, 4037));
    EXPECT_THAT(numbersOf(read("t,n\n0,2.500\n1,-999\n2,4.037\n")), ElementsAre(2.5, -999, 4.037));
    const std::string late =
        "t;n\n" + rows(2000, [](int i) { return fmt::format("{};{}", i, i < 1999 ? "2.500" : "0,5"); });
    EXPECT_EQ(numbersOf(read(late)).front(), 2500);
    const std::vector<LoadedSource> marks = readings("t;n\n0;2.500\n1;1.979\n2;4.037\n");
    EXPECT_EQ(numbersOf(marks.at(0)).front(), 2.5);
    EXPECT_EQ(numbersOf(marks.at(1)).front(), 2500);
    const std::vector<LoadedSource> lone = readings("12,5\n11,7\n14,2\n");
    EXPECT_THAT(numbersOf(lone.at(0)), ElementsAre(12.5, 11.7, 14.2));
    EXPECT_THAT(numbersOf(lone.at(1)), ElementsAre(12, 5, 11, 7, 14, 2));
    EXPECT_EQ(readings("date,v\n01/02/2024,1\n02/02/2024,5\n03/02/2024,2\n").at(0).data.axes[0].step, 86400);
}

TEST_F(TableMeanings, NamedSensorsAndRunsAreChannels) {
    const auto inTurn = [](const char* first, const char* second, double lag) {
        return rows(40, [&](int i) {
            return fmt::format("{},{},{}\n{},{},{}", i / 100.0, first, wave(i), i / 100.0 + lag, second, -wave(i));
        });
    };
    expectBoth("time,where,U\n" + inTurn("left", "right", 0), "left", "right");
    expectBoth("time,sensor,U\n" + inTurn("left", "right", 0.002), "left", "right");
    expectBoth("time,id,U\n" + inTurn("7", "9", 0), "id 7", "id 9");
    expectBoth("time,V(out)\nStep Information: R=1K  (Run: 1/2)\n" + run(1) + "Step Information: R=2K  (Run: 2/2)\n" +
                   run(-1),
               "R=1K", "R=2K");
    expectBoth("variable,time,value\n" + rows(80,
                                              [](int i) {
                                                  return fmt::format("{},{},{}", i < 40 ? "a" : "b", i % 40 / 100.0,
                                                                     (i < 40 ? 1 : -1) * wave(i % 40));
                                              }),
               "a", "b");
    const std::string status =
        rows(40, [](int i) { return fmt::format("{},{},{}", i / 100.0, wave(i) > 0 ? "high" : "low", wave(i)); });
    EXPECT_EQ(numbersOf(read("time,state,U\n" + status)), waves(40));
}

TEST_F(TableMeanings, UnnamedRepeatsAreAskedAbout) {
    const std::string shared =
        "time,U\n" + rows(40, [](int i) { return fmt::format("{0},{1}\n{0},{2}", i / 100.0, wave(i), -wave(i)); });
    for (const std::string& text : {shared, "time,U\n" + run(1) + run(-1, 0.003), run(1) + run(-1)}) {
        const std::vector<LoadedSource> all = readings(text);
        ASSERT_EQ(all.size(), text.starts_with("time") ? 2U : 3U);
        EXPECT_EQ(numbersOf(read(text, {{"repeated-times", "channels"}, {"channel", "1"}})), waves(40, -1));
        EXPECT_THAT(all[1].info.shape, ElementsAre(80));
    }
    // With no heading, the first column may be a sawtooth.
    EXPECT_THAT(readings(run(1) + run(-1)).at(2).info.shape, ElementsAre(80, 2));
    const std::vector<double> joined = numbersOf(readings(run(1) + run(-1)).at(1));
    EXPECT_EQ(std::vector(joined.begin() + 40, joined.end()), waves(40, -1));
    const std::string coarse =
        "time,U\n" + rows(80, [](int i) { return fmt::format("{},{}", std::floor(i / 2.0) / 100, wave(i)); });
    EXPECT_EQ(numbersOf(read(coarse)), waves(80));
}

TEST_F(TableMeanings, AnHourThatSummerTimeRepeatsKeepsItsPlace) {
    const LoadedSource source = read("time,T\n" + rows(40, [](int i) {
                                         return fmt::format("2023-10-29 0{}:{}0,{}", i / 6 - (i >= 18), i % 6, wave(i));
                                     }));
    EXPECT_EQ(numbersOf(source), waves(40));
    EXPECT_EQ(source.data.axes[0].step, 600);
}

TEST_F(TableMeanings, OneRunSurvivesOverflowAGarbledTimeAndOverlap) {
    const auto log = [](int count, const std::function<int(int)>& sample, const std::function<int(int)>& time) {
        return "millis,U\n" +
               rows(count, [&](int i) { return fmt::format("{},{}", time(sample(i)), wave(sample(i))); });
    };
    for (const std::string& text : {log(40, std::identity(), [](int i) { return (65400 + 10 * i) % 65536; }),
                                    log(40, std::identity(), [](int i) { return i == 20 ? 0 : 5000 + 10 * i; }),
                                    log(
                                        50, [](int i) { return i < 25 ? i : i - 10; }, [](int i) { return 10 * i; })}) {
        EXPECT_EQ(numbersOf(read(text)), waves(40));
        EXPECT_DOUBLE_EQ(read(text).data.axes[0].step, 0.01);
    }
    const std::string hourly =
        rows(40, [](int i) { return fmt::format("2024-01-0{},{},{}", 1 + i / 24, i % 24, wave(i)); });
    EXPECT_EQ(read("date,hour,U\n" + hourly).data.axes, std::vector{(Axis{"time", 3600, 0, "s"})});
}

TEST_F(TableMeanings, EachBlockHasItsOwnTimesAndUnit) {
    const std::string text =
        "Vertical Units,None,,Vertical Units,bar\nTIME,D1,D0,,TIME,MATH1\n" + rows(40, [](int i) {
            return fmt::format("{},0,1,,{}", i / 100.0, i < 20 ? fmt::format("{},{}", i / 50.0, wave(i)) : ",");
        });
    EXPECT_THAT(read(text).info.channelUnits, ElementsAre("", "", "bar"));
    const LoadedSource slow = read(text, {{"columns", "MATH1"}});
    EXPECT_EQ(numbersOf(slow), waves(20));
    EXPECT_DOUBLE_EQ(slow.data.axes[0].step, 0.02);
    EXPECT_EQ(numbersOf(read(text, {{"channel", "MATH1"}, {"gaps", "zero"}})).at(6), wave(3));
    EXPECT_THAT(read("t,T (inside),T (outside),I(R1),v(m/s)\n0,1,2,3,4\n1,3,1,2,1\n").info.channelUnits,
                ElementsAre("", "", "A", "m/s"));
}

TEST_F(TableMeanings, ASlowSensorIsAChannel) {
    const std::string text =
        "time,fast,slow\n" + rows(400, [](int i) {
            return fmt::format("{},{},{}", i / 100.0, wave(i), i % 10 == 0 ? fmt::format("{}", wave(i / 10)) : "");
        });
    EXPECT_THAT(read(text, {{"gaps", "keep"}}).info.shape, ElementsAre(400, 2));
    EXPECT_EQ(numbersOf(read(text, {{"columns", "slow"}})), waves(40));
    EXPECT_DOUBLE_EQ(read(text, {{"columns", "slow"}}).data.axes[0].step, 0.1);
}

TEST_F(TableMeanings, NumbersInHeadersAreNoSamples) {
    const auto segment = [](int first) {
        return "Samples\t20\nDate\t2024/01/02\nX0\t0.0\nDelta_X\t0.01\n***End_of_Header***\nX_Value\tU\n" +
               rows(20, [&](int i) { return fmt::format("\t{}", wave(first + i)); });
    };
    for (const std::string& text : {segment(0) + segment(20), "gain,offset\n1,0.1\n2,0.2\n4,0.3\ntime,U\n" + run(1),
                                    "2024-01-02,10:00:00\n" + run(1), "0,1\n0.0,0\n" + run(1).substr(4)}) {
        EXPECT_EQ(numbersOf(read(text)), waves(40)) << text;
        EXPECT_DOUBLE_EQ(read(text).data.axes[0].step, 0.01);
    }
    for (const std::string& text :
         {"40\n" + rows(40, [](int i) { return fmt::format("{}", wave(i)); }), "0.5,7\n" + run(1)}) {
        const std::vector<LoadedSource> all = readings(text);
        EXPECT_EQ(numbersOf(all.at(0)), waves(40));
        EXPECT_THAT(all.at(1).info.shape, ElementsAre(41));
    }
    EXPECT_THAT(read("Record Length,100\ntime,U\n" + run(1)).data.warnings,
                ElementsAre(HasSubstr("states 100 samples")));
}

} // namespace
} // namespace fftx
