#include "formats/AmbiguousFile.h"
#include "formats/FileTest.h"
#include "formats/table/TableFormats.h"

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

/// Evenly spread from -1 to 1, and the same on every system.
double scatterAt(int i) {
    const double large = 43758.5453 * std::sin(12.9898 * i + 1);
    return 2 * (large - std::floor(large)) - 1;
}

TEST_F(TableMeanings, AnUnnamedDriftIsNeverSilentlyTheTime) {
    const std::vector<std::function<std::string(int)>> drifts{
        [](int i) { return fmt::format("{:.6f}", 25 - 5 * std::exp(-i / 300.0)); },
        [](int i) { return fmt::format("{:.1f}", 45 - 25 * std::exp(-i / 300.0)); },
        [](int i) { return fmt::format("{}", 5 - 5 * std::exp(-i / 40.0)); },
        [](int i) { return fmt::format("{:.5f}", 5 - 5 * std::exp(-i / 900.0) + 1e-3 * scatterAt(i)); },
        [](int i) { return fmt::format("{:.6f}", 3 + 0.002 * i + 1e-7 * i * i); },
        [](int i) { return fmt::format("{:.4f}", 20 + 0.02 * i + 0.004 * scatterAt(i)); },
        [](int i) { return fmt::format("{:.4f}", 1013 + 0.01 * i + 0.002 * scatterAt(i)); },
        [](int i) { return fmt::format("{:.2f}", 20 + 0.002 * i); },
        [](int i) { return fmt::format("{:.4f}", 0.01 * i + 0.0055 * scatterAt(i)); },
        [](int i) { return fmt::format("{:.4f}", 0.0137 * i + 0.003 * scatterAt(i)); },
        [](int i) { return fmt::format("{:.3f}", 101325 + 0.537 * i + 0.15 * scatterAt(i)); },
        [](int i) { return fmt::format("{:.6f}", 5 - 5 * std::exp(-i / 3000.0)); },
        [](int i) { return fmt::format("{:.5f}", 101365 - 40 * std::exp(-i / 3000.0)); },
        [](int i) { return fmt::format("{:.3f}", 101325 + 30 * std::sqrt(i)); }};
    for (const auto& drift : drifts) {
        SCOPED_TRACE(drift(7));
        const std::vector<LoadedSource> all =
            readings(rows(500, [&](int i) { return fmt::format("{},{}", drift(i), wave(i)); }));
        ASSERT_EQ(all.size(), 2U);
        EXPECT_EQ(all[0].info.table.timeColumn, "Column 0");
        EXPECT_THAT(all[1].info.shape, ElementsAre(500, 2));
    }
    const auto& ramp = drifts[5];
    EXPECT_EQ(readings(rows(500, [&](int i) { return fmt::format("{},{}", wave(i), ramp(i)); })).size(), 2U);
    for (const double start : {20.0, 101325.0}) {
        const auto setPoint = [&](int i) { return fmt::format("{},{:.3f}", wave(i), start + 0.005 * i); };
        EXPECT_THAT(readings(rows(500, setPoint)).at(1).info.shape, ElementsAre(500, 2));
    }
    const std::string text = rows(500, [&](int i) { return fmt::format("{},{}", ramp(i), wave(i)); });
    EXPECT_THAT(readings("# fs = 250\n" + text).back().info.shape, ElementsAre(500, 2));
    const std::string underPandas = rows(500, [&](int i) { return fmt::format("{},{}", drifts[0](i), wave(i)); });
    EXPECT_THAT(readings("0,1\n" + underPandas).at(1).info.shape, ElementsAre(500, 2));

    const LoadedSource timed =
        read(rows(500, [&](int i) { return fmt::format("{},{},{}", ramp(i), i / 8.0, wave(i)); }));
    EXPECT_EQ(timed.data.axes[0].step, 0.125);
    EXPECT_THAT(timed.data.axes[1].labels, ElementsAre("Column 0", "Column 2"));
}

TEST_F(TableMeanings, UnnamedClocksNeedNoQuestion) {
    const std::vector<std::function<double(int)>> clocks{
        [](int i) { return i / 100.0; },
        [](int i) { return i / 300.0; },
        [](int i) { return i / 100.0 + 0.002 * scatterAt(i); },
        [](int i) { return i / 100.0 + (i > 150 ? 7.3 : 0); },
        [](int i) { return i / 100.0 + 0.002 * scatterAt(i) + (i > 150 ? 7.3 : 0) + (i > 400 ? 1 : 0); },
        [](int i) { return i < 250 ? i / 100.0 : i / 50.0 - 2.5; },
        [](int i) { return (i + std::floor(i / 7.0)) / 100.0; }};
    for (const double origin : {0.0, -1.0, 20.0, 345.678, 86123.4, 1709634000.0}) {
        for (const auto& clock : clocks) {
            const std::string text = rows(
                500, [&](int i) { return fmt::format("{:.4f},{:.4f}", origin + clock(i), std::sin(44 * clock(i))); });
            std::string chosen;
            EXPECT_EQ(refusalOf([&] { chosen = read(text, {{"gaps", "keep"}}).info.table.timeColumn; }), "");
            EXPECT_EQ(chosen, "Column 0") << origin << " " << clock(300);
        }
    }
}

TEST_F(TableMeanings, CountsThatStartAtZeroKeepTheirFirstSample) {
    const std::vector<std::function<int(int)>> counts{[](int i) { return int(std::lround(900 * wave(i))); },
                                                      [](int i) { return i / 8 % 2; },
                                                      [](int i) { return i == 0 ? 0 : int(2 + 2 * scatterAt(i)); }};
    for (const int length : {256, 777, 1000}) {
        for (const auto& count : counts)
            EXPECT_THAT(read(rows(length, [&](int i) { return std::to_string(count(i)); })).info.shape,
                        ElementsAre(length));
    }
}

TEST_F(TableMeanings, ARampBesideOtherColumnsIsAskedAbout) {
    const auto table = [](const std::function<std::string(int)>& row) { return rows(500, row); };
    EXPECT_THAT(readings(table([](int i) { return fmt::format("{},{:.5f},{}", wave(i), i * 5 / 499.0, wave(2 * i)); }))
                    .at(1)
                    .info.shape,
                ElementsAre(500, 3));
    EXPECT_THAT(readings(table([](int i) { return fmt::format("{},{},{}", i, 20 + i / 100.0, wave(i)); })),
                testing::SizeIs(2));
    EXPECT_THAT(readings(table([](int i) { return fmt::format("{:.2f},{}", 0.0007 * i, wave(i)); })),
                testing::SizeIs(2));
    const std::vector<LoadedSource> both =
        readings(table([](int i) { return fmt::format("{},{},{}", 20 + i / 100.0, i / 1000.0, wave(i)); }));
    EXPECT_DOUBLE_EQ(both.at(0).data.axes[0].step, 0.01);
    EXPECT_DOUBLE_EQ(both.at(1).data.axes[0].step, 0.001);
}

TEST_F(TableMeanings, CoarseOrLateStampsWithNoHeadingAreTimes) {
    const std::vector<std::function<std::string(int)>> stamps{
        [](int i) { return std::to_string(1700000000 + i / 50); },
        [](int i) { return fmt::format("{:.1f}", i / 50.0); },
        [](int i) { return fmt::format("{:.5f}", i / 50.0 + 0.003 * (1 + scatterAt(i))); }};
    for (const auto& stamp : stamps) {
        const LoadedSource loaded = read(rows(1000, [&](int i) { return fmt::format("{},{}", stamp(i), wave(i)); }));
        EXPECT_EQ(numbersOf(loaded), waves(1000)) << stamp(7);
        EXPECT_NEAR(loaded.data.axes[0].step, 0.02, 2e-5) << stamp(7);
    }
}

TEST_F(TableMeanings, PandasNumbersAreNeitherSamplesNorNames) {
    const auto level = [](int i) { return 1013 + wave(i); };
    const std::vector<std::pair<std::string, std::function<std::string(int)>>> layouts{
        {",0\n", [](int i) { return fmt::format("2024-01-01 00:00:0{}.{}00", i / 10, i % 10); }},
        {",0\n", [](int i) { return fmt::format("{:.1f}", i / 10.0); }},
        {"0,1\n", [](int i) { return fmt::format("{:.1f}", (i + 1) / 10.0); }},
        {",0,1\n", [](int i) { return fmt::format("{},{:.1f}", i, i / 10.0); }},
        {",0,1\n", [](int i) { return fmt::format("{},{:.1f}", i, 1.7e9 + i / 10.0); }}};
    for (const auto& layout : layouts) {
        const LoadedSource loaded =
            read(layout.first + rows(80, [&](int i) { return fmt::format("{},{}", layout.second(i), level(i)); }));
        EXPECT_THAT(loaded.info.shape, ElementsAre(80)) << layout.second(1);
        EXPECT_EQ(numbersOf(loaded).front(), level(0)) << layout.second(1);
        EXPECT_NEAR(loaded.data.axes[0].step, 0.1, 1e-6) << layout.second(1);
        EXPECT_EQ(loaded.data.axes[0].unit, "s") << layout.second(1);
    }
}

TEST_F(TableMeanings, PandasIndexIsNeitherSecondsNorASignal) {
    const auto frame = [](const std::string& heading, const std::function<int(int)>& index) {
        return heading + rows(80, [&](int row) {
                   return fmt::format("{},{},{}", index(row), index(row) / 100.0, wave(index(row)));
               });
    };
    for (const char* heading : {",0,1\n", ",time,U\n"}) {
        const LoadedSource shuffled = read(frame(heading, [](int row) { return row * 37 % 80; }));
        EXPECT_EQ(numbersOf(shuffled), waves(80)) << heading;
        EXPECT_DOUBLE_EQ(shuffled.data.axes[0].step, 0.01) << heading;
        const LoadedSource sliced = read(frame(heading, [](int row) { return 10 + 4 * row; }));
        EXPECT_THAT(sliced.info.shape, ElementsAre(80)) << heading;
        EXPECT_DOUBLE_EQ(sliced.data.axes[0].step, 0.04) << heading;
    }
    const LoadedSource tail = read(",U\n" + rows(80, [](int i) { return fmt::format("{},{}", 500 + i, wave(i)); }));
    EXPECT_EQ(numbersOf(tail), waves(80));
    EXPECT_EQ(tail.data.axes[0].unit, "");
}

TEST_F(TableMeanings, AWideFrameHasASignalInEachRow) {
    const auto line = [](const std::string& label, const std::function<double(int)>& cell) {
        std::string text = label + rows(80, [&](int i) { return fmt::format("{}", cell(i)); });
        std::replace(text.begin(), text.end() - 1, '\n', ',');
        return text;
    };
    const auto time = [](int i) { return i / 100.0; };
    for (const std::string& text : {line(",", std::identity()) + line("0,", time) + line("1,", wave),
                                    line("", std::identity()) + line("", time) + line("", wave)}) {
        EXPECT_EQ(numbersOf(read(text)), waves(80));
        EXPECT_DOUBLE_EQ(read(text).data.axes[0].step, 0.01);
    }
}

TEST_F(TableMeanings, OneOddRowDoesNotHideAnUnnamedClock) {
    const std::string swapped = rows(200, [](int row) {
        const int i = row == 70 || row == 71 ? 141 - row : row;
        return fmt::format("{:.3f},{}", 1714989600 + i / 10.0 + 0.003 * scatterAt(i), wave(i));
    });
    EXPECT_EQ(numbersOf(read(swapped, {{"gaps", "keep"}})), waves(200));
    EXPECT_NEAR(read(swapped).data.axes[0].step, 0.1, 1e-4);
}

TEST_F(TableMeanings, MillisecondsAfterACommaBelongToTheStamp) {
    const auto log = [](int step, const std::function<int(int)>& third) {
        return rows(200, [&](int i) {
            const int seconds = (122 + i * step) / 1000;
            return fmt::format("2024-05-06 10:{:02}:{:02},{:03},{}", seconds / 60, seconds % 60, third(i), wave(i));
        });
    };
    for (const int step : {101, 1007}) {
        const LoadedSource loaded = read(log(step, [&](int i) { return (122 + i * step) % 1000; }));
        EXPECT_EQ(numbersOf(loaded), waves(200)) << step;
        EXPECT_NEAR(loaded.data.axes[0].step, step / 1000.0, 1e-6);
    }
    for (const int step : {20, 1000})
        EXPECT_THAT(read(log(step, [](int i) { return int(512 + 300 * wave(i)); })).info.shape, ElementsAre(200, 2))
            << step;
}

TEST_F(TableMeanings, AClockThatIsSetBackKeepsItsRowsInOrder) {
    const auto log = [](const std::function<int(int)>& sample, const std::function<int(int)>& tick) {
        return "time,U\n" + rows(200, [&](int i) { return fmt::format("{},{}", tick(i) / 100.0, wave(sample(i))); });
    };
    const auto late = [](int i) { return i < 70 || i >= 80 ? i : i < 75 ? i + 5 : i - 5; };
    for (const std::string& text : {log(std::identity(), [](int i) { return i < 70 ? i : i - 5; }), log(late, late)}) {
        EXPECT_EQ(numbersOf(read(text)), waves(200));
        EXPECT_DOUBLE_EQ(read(text).data.axes[0].step, 0.01);
    }
}

TEST_F(TableMeanings, FullWidthDigitsAreNumbers) {
    EXPECT_THAT(numbersOf(read("ＣＨ１ ＣＨ２\n５ ２．５\n１ －３\n４ ７\n", {{"columns", "ＣＨ２"}})),
                ElementsAre(2.5, -3, 7));
    const LoadedSource loaded = read("０．００,－１．５\n0.01,２\n0.02,3\n0.03,1\n");
    EXPECT_THAT(numbersOf(loaded), ElementsAre(-1.5, 2, 3, 1));
    EXPECT_EQ(loaded.data.axes, std::vector{(Axis{"time", 0.01, 0, "s"})});
}

TEST_F(TableMeanings, AFirstZeroIsToldByItsSpelling) {
    const auto column = [](const char* spelling, const std::function<double(int)>& value) {
        return rows(300, [&](int i) { return fmt::format(fmt::runtime(spelling), value(i)); });
    };
    const auto noisy = [](int i) { return wave(i) + 0.4 * scatterAt(i); };
    const std::string singles = rows(300, [&](int i) { return fmt::format("{}", float(noisy(i))); });
    for (const std::string& values :
         {column("{}", noisy), column("{}", scatterAt), singles, column("{:.4f}", noisy), column("{:.6e}", noisy),
          column("{:.1f}", [&](int i) { return std::round(9 * noisy(i)); }),
          column("{:.6f}", [](int i) { return std::sin(i / 2000.0); })}) {
        EXPECT_EQ(numbersOf(read("0\n" + values)), numbersOf(read("U\n" + values))) << values.substr(0, 60);
        EXPECT_THAT(read("0\n" + values, {{"time-column", "none"}}).info.shape, ElementsAre(301));
    }

    const auto fromZero = [&](int i) { return i == 0 ? 0 : noisy(i); };
    for (const std::string& signal :
         {column("{:g}", fromZero), column("{:.17g}", fromZero), column("{:f}", fromZero), column("{:#}", fromZero),
          column("{}", wave), column("{}", [&](int i) { return std::round(9 * fromZero(i)); }),
          "0\n" + column("{:.4f}", wave).substr(7)}) {
        EXPECT_THAT(read(signal).info.shape, ElementsAre(300)) << signal.substr(0, 60);
        EXPECT_THAT(read(signal).data.warnings, IsEmpty()) << signal.substr(0, 60);
    }

    for (const std::string& values : {column("{}", [&](int i) { return std::round(1e5 * noisy(i)) / 1e5; }),
                                      column("{}", [](int i) { return std::sin(i / 50.0) + 0.01 * scatterAt(i); }),
                                      column("{}", [](int i) { return std::round(512 + 9 * scatterAt(i)); }),
                                      column("{}", [&](int i) { return int(900 * noisy(i)); }),
                                      column("{}", [](int i) { return int(900 * wave(i)); }),
                                      column("{}", [](int i) { return int(100 * std::sin(i / 400.0)); }),
                                      column("{}", [](int i) { return int(scatterAt(i) > 0); })}) {
        const std::vector<LoadedSource> all = readings("0\n" + values);
        ASSERT_EQ(all.size(), 2U) << values.substr(0, 60);
        EXPECT_THAT(all[0].info.shape, ElementsAre(300));
        EXPECT_THAT(all[1].info.shape, ElementsAre(301));
    }
}

} // namespace
} // namespace fftx
