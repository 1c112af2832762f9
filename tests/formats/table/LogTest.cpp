#include "formats/FileTest.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// What scripts and microcontrollers print, with no thought of a table.
class Logs : public FileTest {
protected:
    LoadedSource read(const std::string& text, const SettingTexts& settings = {}) const {
        return loadFile(write("a.log", text), settings);
    }

    static std::string lines(const std::function<std::string(int)>& line) { return rows(40, line); }
    static double level(int i) { return std::round(1000 * std::sin(0.7 * i)) / 100; }
    static std::vector<double> levels() {
        std::vector<double> values = countingTo(40);
        std::ranges::transform(values, values.begin(), [](double i) { return level(int(i)); });
        return values;
    }
    /// A quarter of a second apart.
    static std::string stamp(int i) { return fmt::format("2025-03-04 10:00:{:02},{:03}", i / 4, i % 4 * 250); }

    void expectLevels(const std::string& text, double step, const SettingTexts& settings = {}) const {
        SCOPED_TRACE(text.substr(0, 120));
        const LoadedSource source = read(text, settings);
        EXPECT_EQ(numbersOf(source), levels());
        EXPECT_NEAR(source.data.axes[0].step, step, 1e-9 * step);
    }
};

TEST_F(Logs, LabelledValuesBecomeColumns) {
    expectLevels(lines([](int i) { return fmt::format("{} - daq - INFO - temp={}", stamp(i), level(i)); }), 0.25);
    expectLevels(lines([](int i) { return fmt::format("[{}] main.py:42 U: {} mV", stamp(i), level(i)); }), 0.25);
    expectLevels(lines([](int i) { return fmt::format("millis:{},A0:{}", 1203 + 50 * i, level(i)); }), 0.05);
    expectLevels(lines([](int i) { return fmt::format(R"({{"t": {}, "v": {}}})", 0.5 * i, level(i)); }), 0.5);
    expectLevels(lines([](int i) {
                     return fmt::format(R"({{"time": "2025-03-04T10:00:{:02}", "v": {:.3f}, "on": true}})", i,
                                        level(i));
                 }),
                 1);
    expectLevels(lines([](int i) { return fmt::format("[ {:.6f}] adc: value={}", 812.25 + 0.5 * i, level(i)); }), 0.5);
    expectLevels(lines([](int i) { return fmt::format("[{} ms] temp={}", 1203 + 50 * i, level(i)); }), 0.05);
    expectLevels("Sample rate: 20 Hz\n" + lines([](int i) { return fmt::format("temp={}", level(i)); }), 0.05);
    EXPECT_EQ(read(lines([](int i) { return fmt::format("U = {} mV", level(i)); })).data.unit, "mV");
}

TEST_F(Logs, SensorsOnLinesOfTheirOwnShareARow) {
    const std::string text =
        "# fs = 20 Hz\n" + lines([](int i) { return fmt::format("Hum: {}\nTemp: {}", i % 3, level(i)); });
    EXPECT_THAT(read(text).data.axes.at(1).labels, ElementsAre("Hum", "Temp"));
    expectLevels(text, 0.05, {{"channel", "Temp"}});
}

TEST_F(Logs, SensorsThatShareALabelStayApart) {
    using Sensors = std::tuple<const char*, const char*, const char*>;
    for (const auto& [first, second, name] : {Sensors{"sensor=A", "sensor=B", "A temp"},
                                              {"inlet:", "outlet:", "inlet temp"},
                                              {"channel=0", "channel=1", "channel 0 temp"}}) {
        const std::string stamped = lines([a = first, b = second](int i) {
            return fmt::format("10:00:{0:02}.000 INFO {1} temp={2}\n10:00:{0:02}.400 INFO {3} temp={4}", i, a, level(i),
                               b, i % 3);
        });
        EXPECT_EQ(read(stamped).data.values.shape(), (Shape{40, 2}));
        expectLevels(stamped, 1, {{"channel", name}});
    }
    expectLevels(lines([](int i) { return fmt::format("t={} accel x={} gyro x=1.5", 0.5 * i, level(i)); }), 0.5,
                 {{"channel", "x"}});
    expectLevels(lines([](int i) { return fmt::format("Acceleration X: {} m/s^2\nRotation X: 1.5 rad/s", level(i)); }),
                 1, {{"channel", "Acceleration X"}});
    const std::string blocks =
        lines([](int i) { return fmt::format("{} ch={} v={}", stamp(i), i / 10 % 2, level(i)); });
    EXPECT_THAT(read(blocks).data.axes.at(1).labels, ElementsAre("ch 0 v", "ch 1 v"));
    for (const auto& [first, second] : {std::pair("A", "B"), {"1", "2"}}) {
        // The second sensor begins long after the part from which the labels are learnt.
        std::string late;
        for (int i = 0; i < 3000; ++i)
            late += fmt::format("t={} sensor={} v={}\n", i, i < 2000 ? first : second, i % 7);
        EXPECT_THAT(read(late, {{"gaps", "keep"}}).data.axes.at(1).labels,
                    ElementsAre(testing::HasSubstr(first), testing::HasSubstr(second)));
    }
    // Neither a state nor the level of a message names a sensor.
    expectLevels(lines([](int i) {
                     return fmt::format("{} {} temp={} heater={}", stamp(i), i % 2 == 0 ? "INFO" : "WARNING", level(i),
                                        i / 10 % 2 == 0 ? "on" : "off");
                 }),
                 0.25);
}

TEST_F(Logs, OtherLinesAreNamedByTheirTrueNumber) {
    const std::string text = "Booting\n" + lines([](int i) {
                                 return fmt::format("{}{} v={}", i == 36 ? "Retry 2 of 3\n" : "", stamp(i), level(i));
                             });
    expectLevels(text, 0.25);
    EXPECT_THAT(read(text).data.warnings, ElementsAre(HasSubstr("Line 38, \"Retry 2 of 3\"")));
    EXPECT_THAT(read(text).info.facts, Contains(testing::Field(&SourceFact::value, "lines 2 to 42")));
}

TEST_F(Logs, WhatCouldBeMisreadIsRefused) {
    const std::string commas = lines([](int i) { return fmt::format("xy:{},{}", i % 7, i % 5); });
    EXPECT_THAT(refusalOf([&] { read(commas); }), HasSubstr("--decimal comma"));
    EXPECT_EQ(numbersOf(read(commas, {{"decimal", "comma"}}))[3], 3.3);

    // A table with a labelled note is still that table.
    expectLevels("v,note\n" + lines([](int i) { return fmt::format("{},mode=3", level(i)); }), 1);
    expectLevels("t (s),v,note\n" + lines([](int i) { return fmt::format("{},{},mode=3", 0.5 * i, level(i)); }), 0.5);
}

TEST_F(Logs, AStampInBracketsIsTheTime) {
    expectLevels(lines([](int i) { return fmt::format("[ {:.6f}] {}", 0.5 * i, level(i)); }), 0.5);
    expectLevels(lines([](int i) { return fmt::format("[{}] {}", stamp(i), level(i)); }), 0.25);
    expectLevels(lines([](int i) { return fmt::format("[10:00:{:02}] 1\t{}", i, level(i)); }), 1, {{"channel", "1"}});
}

TEST_F(Logs, AUnitOfTimeCountsWhereverItIsStated) {
    const auto rows = [](const char* separator, const char* end = "") {
        return lines([=](int i) { return fmt::format("{}{}{}{}", 0.5 * i, separator, level(i), end); });
    };
    for (const char* header :
         {"# Time unit: ms\ntime,v\n", "# time_units = milliseconds\nt,v\n", "# Column 1: time in ms\n",
          "# time (ms)  voltage (V)\n", "# All times are in ms\n", "# units: ms, V\nt,v\n"})
        expectLevels(header + rows(","), 0.0005);
    expectLevels("# Time unit: ms\n# t v\n" + rows(" "), 0.0005);
    expectLevels("# time_ms,voltage_V\n" + rows(" "), 0.0005);
    expectLevels("time,v,time_unit\n" + rows(",", ",ms"), 0.0005);
    for (const char* header :
         {"# Exposure time (ms)\ntime,v\n", "# Time (ms): 20\ntime,v\n", "# Time in min since mixing: 45\ntime,v\n"}) {
        expectLevels(header + rows(","), 0.5);
        EXPECT_THAT(read(header + rows(",")).info.assumptions, ElementsAre(HasSubstr("taken as seconds")));
    }

    const LoadedSource ecsv = read("# %ECSV 1.0\n# ---\n# datatype:\n# - {name: time, unit: d, datatype: float64}\n"
                                   "# - name: flux\n#   unit: Jy\n# schema: astropy-2.0\ntime flux\n" +
                                   rows(" "));
    EXPECT_EQ(ecsv.data.axes[0].unit, "day");
    EXPECT_EQ(ecsv.data.axes[0].step, 0.5);
    EXPECT_EQ(ecsv.data.unit, "Jy");
}

TEST_F(Logs, WholeTimesThatStartLateMayBeMilliseconds) {
    const auto from = [](int start) {
        return "time,adc\n" + lines([=](int i) { return fmt::format("{},{}", start + i, level(i)); });
    };
    expectLevels(from(1), 1);
    EXPECT_THAT(refusalOf([&] { read(from(812)); }), HasSubstr("--time-unit ms"));
}

TEST_F(Logs, TheTimeSinceStartUpTellsAClocksLeapFromAPause) {
    const auto log = [](int pause) {
        return "timestamp,uptime_s,v\n" + lines([=](int i) {
                   return fmt::format("2025-03-04 10:00:{:02},{},{}", i + (i < 20 ? 0 : 10),
                                      12 + i + (i < 20 ? 0 : pause), level(i));
               });
    };
    expectLevels(log(0), 1);
    EXPECT_EQ(read(log(10)).info.gaps.missingRows, 10);
}

TEST_F(Logs, NinesFarFromTheOtherValuesAreMissing) {
    const auto missing = [&](const char* mark, double offset, double scale = 1) {
        return read("v\n" +
                    lines([&](int i) { return i % 15 == 7 ? mark : fmt::format("{}", offset + scale * level(i)); }))
            .info.gaps.missingValues;
    };
    for (const char* mark : {"-9999", "-999", "-99.99", "999.9", "9999.0", "-127", "-32768"})
        EXPECT_EQ(missing(mark, 0), 3) << mark;
    EXPECT_EQ(missing("-999", 500, 49), 3);
    EXPECT_EQ(missing("-999", 0, 90), 0);
    EXPECT_EQ(missing("99.9", 85), 0);
    EXPECT_EQ(missing("999", 0), 0);
    EXPECT_EQ(missing("9999", 0, 0), 0);
    for (const auto& [stated, count] : {std::pair(120, 0), {999, 4}}) {
        const std::string values = lines([mark = stated](int i) { return std::to_string(mark + i % 10); });
        EXPECT_EQ(read(fmt::format("# missing values: {}\nv\n{}", stated, values)).info.gaps.missingValues, count);
    }
    const std::string rows = lines([](int i) {
        return fmt::format("{}", i == 5 ? -9999 : i == 9 ? -999 : i == 12 ? -5 : level(i));
    });
    EXPECT_EQ(read("v\n" + rows).info.gaps.missingValues, 2);
    EXPECT_EQ(read("# missing value: -5\nv\n" + rows).info.gaps.missingValues, 3);
}

TEST_F(Logs, PandasAndNumpySpellTimesInMoreWays) {
    expectLevels(",v\n" + lines([](int i) {
                     return fmt::format("{}:{:02},{}", i < 10 ? "-1 days +23:59" : "0 days 00:00", (i + 50) % 60,
                                        level(i));
                 }),
                 1);
    const LoadedSource quarters =
        read(",v\n" + lines([](int i) { return fmt::format("{}Q{},{}", 1990 + i / 4, i % 4 + 1, level(i)); }),
             {{"unit", "year"}});
    EXPECT_EQ(numbersOf(quarters), levels());
    EXPECT_NEAR(quarters.data.axes[0].step, 0.25, 1e-3);
    const LoadedSource complex = read(lines([](int i) { return fmt::format("({}+0j) ({}+1j)", 0.5 * i, level(i)); }));
    EXPECT_EQ(complex.data.values.shape(), Shape{40});
    EXPECT_EQ(complex.data.axes[0].step, 0.5);
}

} // namespace
} // namespace fftx
