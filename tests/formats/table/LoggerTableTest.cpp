#include "formats/FileTest.h"

#include <fmt/format.h>

#include <cmath>

namespace fftx {
namespace {

/// Tables as loggers, simulators and scripts write them. Most hold the same 200 values.
class LoggerTables : public FileTest {
protected:
    using Cells = std::function<std::string(int)>;

    LoadedSource read(const std::string& text, const SettingTexts& settings = {}) const {
        return loadFile(write("a.csv", text), settings);
    }
    static double wave(int i) { return std::round(2e4 * std::sin(0.3 * i + 1)) / 1e4; }
    static std::vector<double> waves() {
        std::vector<double> values = countingTo(200);
        std::ranges::transform(values, values.begin(), [](double i) { return wave(int(i)); });
        return values;
    }
    static std::string rows(const Cells& row) {
        std::string text;
        for (int i = 0; i < 200; ++i)
            text += row(i) + "\n";
        return text;
    }
    /// Each value after its own cells.
    static std::string after(const Cells& cells) {
        return rows([&](int i) { return fmt::format("{}{:.4f}", cells(i), wave(i)); });
    }
    static std::string alone() {
        return after([](int) { return ""; });
    }
    static std::string every(double step, char separator = ',') {
        return after([&](int i) { return fmt::format("{}{}", i * step, separator); });
    }

    LoadedSource expectWave(const std::string& text, double step, const char* unit = "s",
                            std::size_t warnings = 0) const {
        SCOPED_TRACE(text.substr(0, 160));
        LoadedSource source;
        const std::string refusal = refusalOf([&] { source = read(text); });
        EXPECT_EQ(refusal, "");
        if (refusal.empty()) {
            EXPECT_TRUE(numbersOf(source) == waves()) << testing::PrintToString(source.info.shape);
            EXPECT_NEAR(source.data.axes[0].step / step, 1, 1e-9);
            EXPECT_EQ(source.data.axes[0].unit, unit);
            EXPECT_THAT(source.data.warnings, testing::SizeIs(warnings));
        }
        return source;
    }

    static std::vector<std::string> headings(const LoadedSource& source) {
        std::vector<std::string> all;
        for (const ColumnInfo& column : source.info.columns) {
            if (column.role == ColumnRole::Values)
                all.push_back(column.name + "|" + column.unit);
        }
        return all;
    }
};

TEST_F(LoggerTables, AStatedRateKeepsItsUnit) {
    for (const char* line : {"Time interval\t :,20.00uS",
                             "Time interval :,0.020mS",
                             "Time interval :,20000nS",
                             "dt = 20µS",
                             "dt = 20u",
                             "Sample rate,50,kHz",
                             "\"Sample rate\",\"50\",\"kHz\"",
                             "Sample interval,20,us",
                             "Sampling rate,50k",
                             "Sampling Frequency: 50,000 Hz",
                             "Sample rate,\"50,000\"",
                             "Sample rate,50,000",
                             "# fs=50_000",
                             "Sample rate: 50 000 Hz",
                             "Sample rate: 50'000",
                             "Sample Rate,0.05MSa/s",
                             "Sample Rate [kS/s],50",
                             "Sample rate: 50 ksps",
                             "sample_rate_khz,50",
                             "Sample rate in kHz: 50",
                             "dt_us = 20",
                             "Sampling rate: 20 us",
                             "Sample rate: 0,05 MHz",
                             "0.02 msec/sample",
                             "// Update Rate: 50000.0Hz",
                             "Interval=\t2e-5 s",
                             "XDelta,2E-05",
                             "dt = 2,000E-5",
                             "# fs 50000 bits 16",
                             "# fs = 50000 gain = 2",
                             "Sample rate: 3e6 samples per minute",
                             "Sample Rate: 50000 Hz. Linear scale.",
                             "Sample rate,50000,Gain,2",
                             "Sample rate,50,50,kHz",
                             "Sample rate: 50 (kHz)",
                             "Sample rate: 50000 1/s",
                             "Sample interval: 00:00:00.00002",
                             "Sample interval: 2e-5 Seconds"})
        expectWave(fmt::format("{}\n\nU (V)\n{}", line, alone()), 2e-5);
    expectWave("# delta x = 0.5 mm\n" + alone(), 0.5, "mm");
    expectWave("Horizontal Units,ms\nSample Interval,2 ms\nU\n" + alone(), 2e-3);
}

TEST_F(LoggerTables, ARateThatCannotBeReadIsAskedFor) {
    for (const char* line : {"Sample rate: 50 blips", "Sample rate,50,blips", "Sample interval: 20 m",
                             "Sample rate,44,100", "# dt = 1/500", "Interval: 1 min 30 s", "Sample rate: 5x10^4 Hz"}) {
        const std::string text = fmt::format("{}\n\nU (V)\n{}", line, alone());
        EXPECT_THAT(refusalOf([&] { read(text); }), AllOf(HasSubstr("line 1"), HasSubstr("--rate"))) << line;
        EXPECT_DOUBLE_EQ(read(text, {{"rate", "500"}}).data.axes[0].step, 0.002);
        expectWave(fmt::format("{}\n\nTime (s),U (V)\n{}", line, every(0.5)), 0.5);
    }
}

TEST_F(LoggerTables, AHeadingsTimeUnitCounts) {
    for (const char* name : {"timeMs", "TimeMS", "time_mS", "tMs", "timeInMillis", "timems", "ms since start",
                             "时间（ms）", "时间(毫秒)", "Время, мс", "Time (mS)", "Time (ms.)", "t [10^-3 s]",
                             "Time (×10⁻³ s)", "Time (1e-3 s)", "Time (1/1000 s)", "#\"Time / ms\""})
        expectWave(fmt::format("{}\tU\n{}", name, every(0.5, '\t')), 5e-4);
    expectWave("TimeUS,U\n" + every(0.5), 5e-7);
    expectWave("Time (hrs),U\n" + every(0.5), 1800);
    expectWave("Time of day,U\n" + every(0.5), 0.5);
    expectWave("   Time / ns     o1,1/real\n---------\n" + every(0.5, ' '), 5e-10);
    expectWave("X,CH 1 (V)\n" + every(1e-5), 1e-5);
    expectWave("/out X,/out Y\n" + every(1e-10), 1e-10);
    expectWave("X,height\n" + every(1e-5), 1e-5, "unit");
}

TEST_F(LoggerTables, DaysYearsAndMonthsAreToldFromSeconds) {
    expectWave("t,U\n" + every(1e-3 / 86400), 1e-3);
    expectWave("t,U\n" + every(1 / 48000.0), 1 / 48000.0);
    expectWave("t,U\n" + every(1 / 24.0), 1 / 24.0);
    expectWave("time,U\n" + after([](int i) { return fmt::format("{:.3f},", 1980 + i / 12.0); }), 1 / 12.0, "year");
    const std::string yearly = "time,U\n" + after([](int i) { return fmt::format("{},", 1800 + i); });
    EXPECT_THAT(refusalOf([&] { read(yearly); }), AllOf(HasSubstr("--time-unit year"), HasSubstr("min, h or day")));
    EXPECT_EQ(read(yearly, {{"time-unit", "year"}}).data.axes[0].unit, "year");
    const std::string months = after([](int i) { return fmt::format("{}{:02},", 1980 + i / 12, 1 + i % 12); });
    for (const char* name : {"YYYYMM", "time (YYYYMM)", "Period [yyyymm]", "month", "time"}) {
        const LoadedSource source = read(fmt::format("{},U\n{}", name, months), {{"unit", "month"}});
        EXPECT_NEAR(source.data.axes[0].step, 1, 1e-3) << name;
        EXPECT_EQ(source.info.startDate, 315532800) << name;
    }
}

TEST_F(LoggerTables, CountersAndSecondClocksAreNoChannels) {
    expectWave("%time,field.header.seq,field.header.stamp,field.x\n" + after([](int i) {
                   const Index stamp = 1709634000123000000 + Index(10'000'000) * i;
                   return fmt::format("{},{},{},", stamp, 40 + i, stamp - 500'000 - i * i % 977);
               }),
               0.01);
    for (const int first : {2345, 65500}) {
        expectWave("// Update Rate: 100.0Hz\nPacketCounter\tSampleTimeFine\tAcc_X\n" +
                       after([&](int i) { return fmt::format("{}\t{}\t", (first + i) % 65536, 8763421 + 100 * i); }),
                   0.01);
    }
    const std::string looped =
        "loopIteration,time (us),gyro\n" + after([](int i) { return fmt::format("{},{},", 4 * i, 500 * i); });
    expectWave(looped, 5e-4);
    EXPECT_EQ(numbersOf(read(looped, {{"columns", "loopIteration"}})).at(2), 8);
    expectWave("Sample Index,Timestamp,Timestamp (Formatted),EXG\n" + after([](int i) {
                   return fmt::format("{}.0,{},2024-03-05 10:20:0{:.3f},", i % 64, 1709634000 + i / 50, i / 50.0);
               }),
               0.02);
    expectWave("\"report\"\n\"Time Step\" \"cl etc..\"\n(\"Time Step\" \"flow-time\" \"cl\")\n" +
                   after([](int i) { return fmt::format("{} {} ", 501 + i, i / 1000.0); }),
               1e-3);
    EXPECT_THAT(refusalOf([&] { read("time,n\n" + rows([](int i) { return fmt::format("{},{}", wave(i), i % 7); })); }),
                HasSubstr("as a signal does"));
}

TEST_F(LoggerTables, TimeMayBeSpreadOverColumns) {
    const auto tenths = [](int i) { return fmt::format("10:20:{:02},{},", i / 10, i % 10 * 100); };
    expectWave("Date,Time,Millisecond,U\n" + after([&](int i) { return "2024-03-05," + tenths(i); }), 0.1);
    EXPECT_THAT(headings(expectWave("Number,Date&Time,ms,CH1\nNO.,Time,ms,V\n" +
                                        after([&](int i) { return fmt::format("{},2024/03/05 {}", i + 1, tenths(i)); }),
                                    0.1)),
                ElementsAre("CH1|V"));
    for (const char* names : {"sec,nanosec", "header.stamp.secs,header.stamp.nsecs", "tv_sec,tv_nsec"}) {
        expectWave(fmt::format("{},U\n", names) +
                       after([](int i) { return fmt::format("{},{},", 1709634000 + i / 50, i % 50 * 20'000'000); }),
                   0.02);
    }
    for (const int start : {37200, 86300}) {
        const auto clock = [&](int i) {
            return fmt::format("{},{},{},", (start + i) / 3600 % 24, (start + i) / 60 % 60, (start + i) % 60);
        };
        expectWave("hour,minute,second,U\n" + after(clock), 1);
        expectWave("date,hr,min,sec,U\n" +
                       after([&](int i) { return fmt::format("2024-03-0{},{}", 5 + (start + i) / 86400, clock(i)); }),
                   1);
    }
    EXPECT_THAT(
        headings(read("time_s,latency_ms,U\n" + after([](int i) { return fmt::format("{},{},", i, i * i % 97); }))),
        ElementsAre("latency|ms", "U|"));
}

TEST_F(LoggerTables, NanosecondsSurviveBesideADate) {
    expectWave("timestamp_ns,U\n" +
                   after([](int i) { return fmt::format("{},", 1709634000000000000 + Index(80) * i); }),
               8e-8);
    expectWave("time,U\n" + after([](int i) { return fmt::format("1709634000.{:09},", 80 * i); }), 8e-8);
    for (const char* date : {"Time [s],U\n|2024-03-05T", "Date,Time,U\n|2024-03-05,"}) {
        const std::string both = date;
        const std::size_t bar = both.find('|');
        const std::string text =
            after([&](int i) { return fmt::format("{}10:20:00.{:09},", both.substr(bar + 1), 80 * i); });
        EXPECT_EQ(expectWave(both.substr(0, bar) + text, 8e-8).info.startDate, 1709634000);
    }
}

TEST_F(LoggerTables, LocalClocksAreRead) {
    for (const char* spelling :
         {"25/03/2024 01:{:02}:{:02} p. m.;", "25/03/2024 1:{:02}:{:02}\u00A0p.\u00A0m.;", "25.3.2024 13.{:02}.{:02};",
          "25.3.2024 klo 13.{:02}.{:02};", "2024年03月25日 13:{:02}:{:02};", "2024年3月25日 13時{}分{}秒;",
          "2024-03-25 오후 1:{:02}:{:02};", "2024. 3. 25. 오후 1:{:02}:{:02};", "2024/3/25 下午1:{:02}:{:02};"}) {
        const std::string text = after([&](int i) { return fmt::format(fmt::runtime(spelling), i / 60, i % 60); });
        EXPECT_EQ(expectWave("when;U\n" + text, 1).info.startDate, 1711371600) << spelling;
    }
}

TEST_F(LoggerTables, OneRepeatedStampLeavesTheStep) {
    const auto hourly = [](const char* month, int repeated) {
        return [=](int i) {
            const int hour = i - (i > repeated);
            return fmt::format("2023-{}-{} {}:00,", month, 22 + hour / 24, hour % 24);
        };
    };
    expectWave("time,U\n" + after(hourly("10", 7 * 24 + 2)), 3600);
    const LoadedSource source = read("time,U\n" + after(hourly("05", 60)));
    EXPECT_EQ(source.data.axes[0].step, 3600);
    EXPECT_THAT(source.data.warnings, ElementsAre(HasSubstr("Line 63 has the same time")));
    EXPECT_THAT(
        read("depth (m),U\n" + after([](int i) { return fmt::format("{},", i + i * i / 100.0); })).data.warnings,
        ElementsAre(HasSubstr("steps of \"depth\" are uneven")));
}

TEST_F(LoggerTables, SignalsMayLieInRows) {
    std::string times;
    std::string values;
    for (int i = 0; i < 200; ++i) {
        times += fmt::format(",{}", i / 2.0);
        values += fmt::format(",{}", wave(i));
    }
    const std::string labelled = "Run 7\nTime (ms)" + times + "\nU (V)" + values + "\n";
    EXPECT_EQ(expectWave(labelled, 5e-4).data.unit, "V");
    expectWave(times.substr(1) + "\n" + values.substr(1), 0.5);
    EXPECT_THAT(headings(read("a" + values + "\nb" + values)), ElementsAre("a|", "b|"));
    EXPECT_THAT(read(labelled, {{"table-layout", "matrix"}}).info.shape, ElementsAre(2, 200));
    EXPECT_THAT(read(values.substr(1) + "\n" + values.substr(1)).info.shape, ElementsAre(2, 200));
}

TEST_F(LoggerTables, RowsThatDescribeTheTableAreNoSamples) {
    expectWave("a.acq\n0.5 msec/sample\n1 channels\nECG\nmV\nCH1\t\n200\t\n" + alone(), 5e-4);
    expectWave("0\n" + alone(), 1, "", 1);
    expectWave("U\n" + alone() + "\n17.5\n", 1, "", 1);
    const Cells count = [](int i) { return std::to_string(10 + i % 2); };
    EXPECT_THAT(read("n\n" + rows(count) + "2100\n").info.shape, ElementsAre(200));
    EXPECT_THAT(read(rows([](int i) { return fmt::format("{:g}", std::sin(0.3 * i)); })).info.shape, ElementsAre(200));
    EXPECT_THAT(read("t,U\n" + every(0.5) + "\n100,1\n").info.shape, ElementsAre(201));
}

TEST_F(LoggerTables, NumbersMayHavePrefixesAndMarks) {
    EXPECT_THAT(numbersOf(read("t,U\n0,500m\n1,1.200\n2,2k\n")), ElementsAre(0.5, 1.2, 2000));
    const LoadedSource spice = read(" time   voltage\n        out\n 0.   500.0m\n 1.0n  250.0m\n 2.0n -125.0m\n");
    EXPECT_THAT(numbersOf(spice), ElementsAre(0.5, 0.25, -0.125));
    EXPECT_DOUBLE_EQ(spice.data.axes[0].step, 1e-9);
    const LoadedSource metres = read("t,h\n0,1.5m\n1,2m\n2,0.5m\n");
    EXPECT_THAT(numbersOf(metres), ElementsAre(1.5, 2, 0.5));
    EXPECT_EQ(metres.data.unit, "m");
    EXPECT_THAT(headings(read("1k,10k\n3,4\n1,2\n5,1\n")), ElementsAre("1k|", "10k|"));
    EXPECT_THAT(numbersOf(read("t;F\n0;611.25\n1;1’175.75\n2;-1’622.5\n")), ElementsAre(611.25, 1175.75, -1622.5));
    EXPECT_EQ(read("t,U\n0,1\n1,+9.90000000E+37\n2,3\n3,9.91E37\n4,-9.9E+37\n5,2\n6,1\n").info.gaps.missingValues, 3);
}

TEST_F(LoggerTables, NamesAndUnitsBelongToTheirColumns) {
    const std::string two = after([](int i) { return fmt::format("{}\t{}\t", i / 1000.0, -wave(i)); });
    const auto expectHeadings = [&](const std::string& header, const char* first, const char* second) {
        const LoadedSource source = read(header + "\n" + two);
        EXPECT_THAT(headings(source), ElementsAre(first, second));
        EXPECT_EQ(source.data.axes[0], (Axis{"time", 0.001, 0, "s"})) << header;
    };
    expectHeadings("Y_Unit_Label\tN\tN\nX_Dimension\tTime\nX_Value\tF (Trigger)\tY[0]", "F (Trigger)|N", "Y[0]|N");
    expectHeadings("time\tTemp, °F (S/N: 2045)\tp (mbar)", "Temp, °F (S/N: 2045)|°F", "p|mbar");
    expectHeadings("time\tV(a)*I(R1)\tV(a)/V(b)", "V(a)*I(R1)|W", "V(a)/V(b)|");
    expectHeadings("VERT_UNITS\tS\tV\tA\nSIGNAL\tTime\tCH1\tCH2\nDATA", "CH1|V", "CH2|A");
    expectHeadings(";SampleRate\t1000\tHz\n;Headers\ttime\tAx\tAy", "Ax|", "Ay|");
    expectHeadings("Interval=\t0.001 s\nChannelTitle=\tLeft arm\tB\nRange=\t10 V\t10 V\nUnitName=\tmmHg\tmV",
                   "Left arm|mmHg", "B|mV");

    const std::string scope =
        "Source,CH1,\nVertical Units,V,\nVertical Scale,5.0e+00,\nSampling Period,1.0e-05,\nTime,05-Mar-24 10:20:00,\n";
    for (const char* data : {"Mode,Fast,\nWaveform Data,\n5,\n-25,\n10,\n",
                             "Mode,Detail,\nWaveform Data,\n0.0,1.0,\n1e-5,-5.0,\n2e-5,2.0,\n"}) {
        EXPECT_THAT(numbersOf(read(scope + data)), ElementsAre(1, -5, 2));
        EXPECT_THAT(headings(read(scope + data)), ElementsAre("CH1|V"));
    }
    const LoadedSource analyser =
        read("InputCenter,2400000000\nXDelta,0.25\nYUnit,V\nFreqValidMin,2395000000\nY\n1.0,0.5\n0.5,2\n3,1\n");
    EXPECT_EQ(analyser.data.values.value({1}), std::complex(0.5, 2.0));
    EXPECT_EQ(analyser.data.axes[0], (Axis{"time", 0.25, 0, "s", 2.4e9}));
}

TEST_F(LoggerTables, ATableWithOtherColumnsIsNotMixedIn) {
    const auto page = [](const char* name, double sign) {
        return fmt::format("Index   time   {}\n-----\n", name) +
               rows([&](int i) { return fmt::format("{}\t{}\t{}\t", i, i / 2.0, sign * wave(i)); });
    };
    const std::string text = page("v(in)", -1) + page("v(out)", 1);
    EXPECT_THAT(read(text).info.shape, ElementsAre(200));
    EXPECT_THAT(read(text).data.warnings, ElementsAre(HasSubstr("--skip-lines 202")));
    EXPECT_EQ(numbersOf(read(text, {{"skip-lines", "202"}})), waves());
}

TEST_F(LoggerTables, DriftsAndRampsStayChannels) {
    const auto rising = [&](int i) { return 20 + i * 0.02 + 0.009 * std::sin(i * i); };
    const LoadedSource timed =
        read("T,t,P\n" + after([&](int i) { return fmt::format("{},{},", rising(i), i * 0.5); }));
    EXPECT_EQ(timed.data.axes[0].step, 0.5);
    EXPECT_THAT(timed.data.axes[1].labels, ElementsAre("T", "P"));
    EXPECT_THAT(read("T,P\n" + after([&](int i) { return fmt::format("{},", rising(i)); })).info.shape,
                ElementsAre(200, 2));
    EXPECT_THAT(read("Time (s),Encoder,Torque\n" + after([](int i) { return fmt::format("{},{},", i * 0.5, 4 * i); }))
                    .data.axes[1]
                    .labels,
                ElementsAre("Encoder", "Torque"));
    EXPECT_THAT(
        read(rows([](int i) { return fmt::format("{},{}", 500 + int(99 * wave(i)), 300 + i * i % 211); })).info.shape,
        ElementsAre(200, 2));
}

TEST_F(LoggerTables, NumbersAboveTheColumnsAreAHeadingUnlessTheSignalContinuesThem) {
    const auto sines = [](int i) { return fmt::format("{:.6g},{:.6g}", std::sin(0.9 * i), std::cos(0.9 * i)); };
    for (const std::string heading : {"", "0,1\n", "500,600\n"}) {
        const LoadedSource source = read(heading + rows(sines));
        EXPECT_THAT(source.info.shape, ElementsAre(200, 2)) << heading;
        EXPECT_EQ(source.data.warnings.size(), heading.empty() ? 0U : 1U) << heading;
    }
}

TEST_F(LoggerTables, MinutesAndSecondsRunOnPastTheHour) {
    const auto stamp = [](int i) { return fmt::format("{:02}:{:04.1f},", i < 100 ? 59 : 0, (i + 500) % 600 / 10.0); };
    expectWave("Time,Value\n" + after(stamp), 0.1);
}

} // namespace
} // namespace fftx
