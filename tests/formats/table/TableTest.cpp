#include "formats/FileTest.h"

#include <QStringEncoder>

namespace fftx {
namespace {

struct TableCase {
    const char* name;
    std::string text;
};

class Tables : public FileTest {
protected:
    LoadedSource read(const std::string& text, const SettingTexts& settings = {}) const {
        return loadFile(write("a.csv", text), settings);
    }
    std::string refusal(const std::string& text) const { return refusalOf(write("a.csv", text)); }

    /// Each holds 1.5, -2, 1250 and 0.25, half a millisecond apart.
    void expectTheSignal(const std::vector<TableCase>& cases, const std::string& unit) const {
        for (const TableCase& table : cases) {
            SCOPED_TRACE(table.name);
            LoadedSource source;
            ASSERT_EQ(refusalOf([&] { source = read(table.text); }), "");
            EXPECT_THAT(numbersOf(source), ElementsAre(1.5, -2, 1250, 0.25));
            EXPECT_NEAR(source.data.axes[0].step, 5e-4, 1e-15);
            EXPECT_EQ(source.data.axes[0].unit, "s");
            EXPECT_EQ(source.data.unit, unit);
            EXPECT_THAT(source.data.warnings, IsEmpty());
        }
    }
};

std::string encoded(QStringEncoder::Encoding encoding, const QString& text) {
    return QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text)).toStdString();
}

TEST_F(Tables, EveryDialectGivesTheSameSignal) {
    const QString accented = "Zeit (µs);Größe (V)\r\n0;1,5\r\n500;-2\r\n1000;1250\r\n1500;0,25\r\n";
    expectTheSignal(
        {{"plain", "Time (s),U (V)\n0,1.5\n0.0005,-2\n0.001,1250\n0.0015,0.25\n"},
         {"tabs and CR", "t [ms]\tU [V]\r0\t1.5\r0.5\t-2\r1\t1250\r1.5\t.25"},
         {"spaces", "  time (ms)   U (V)\n  0.0   1.5\n  0.5   -2\n  1.0   1.25D+03\n  1.5   +0.25\n"},
         {"titles and units", "Run 7, bench 2\n\nTime,Voltage\nms,V\n\n0,1.5\n,\n0.5,-2\n1,1250\n1.5,0.25\n\n\n"},
         {"dashes for units", "time_ms,U (V)\n-,-\n0,1.5\n0.5,-2\n1,1250\n1.5,0.25\n"},
         {"units in cells", "Time,U\n0 ms,1.5 V\n500 us,-2 V\n1 ms,1250V\n1.5 ms,250 mV\n"},
         {"two clocks", "elapsed_ms,timestamp,U (V)\n0,7,1.5\n0.5,8,-2\n1,9,1250\n1.5,10,0.25\n"},
         {"comments", "# Run 7\n# t_ms U_V\n0 1.5\n0.5 -2\n# moved\n1 1250\n1.5 0.25\n"},
         {"thousands", "sep=;\nTime (ms);U (V)\n0;1,50\n0,5;−2,00\n1;1.250,00\n1,5;0,25\n"},
         {"quoted",
          "\"Time (ms)\",\"U, left (V)\"\n\"0\",\"1.5\"\n\"0.5\",\"-2\"\n\"1\",\"1,250.0\"\n\"1.5\",\"0.25\"\n"},
         {"index and notes", ",time_ms,U (V),note\n0,0,1.5,ok\n1,0.5,-2,\n2,1,1250,high\n3,1.5,0.25,ok\n"},
         {"latest first", "Time (ms),U (V)\n1.5,0.25\n1,1250\n0.5,-2\n0,1.5\n"},
         {"time last", "U (V),Time (ms)\n1.5,0\n-2,0.5\n1250,1\n0.25,1.5\n"},
         {"UTF-8", encoded(QStringEncoder::Utf8, accented)},
         {"UTF-16LE", encoded(QStringEncoder::Utf16LE, accented)},
         {"UTF-16BE", encoded(QStringEncoder::Utf16BE, accented)},
         {"Windows-1252", accented.toLatin1().toStdString()}},
        "V");
}

TEST_F(Tables, InstrumentsGiveRateAndUnit) {
    const std::string rows = "-0.001,1.5\n-0.0005,-2\n0,1250\n0.0005,0.25\n";
    const std::string values = "1.5\n-2\n1250\n0.25\n";
    expectTheSignal(
        {{"Tektronix TDS", "Record Length,4.0e+00,,  -0.0010,  1.5,\nSample Interval,5.0e-04,,  -0.0005,  -2.0,\n"
                           "Vertical Units,V,,  0.0000,  1250,\n,,,  0.0005,  0.25,\n"},
         {"Tektronix DPO7000", "\"Record Length\",4,\"Points\",-1e-3,1.5\n\"Sample Interval\",5e-4,s,-5e-4,-2\n"
                               "\"Vertical Units\",V,,0,1250\n\"Horizontal Offset\",-1e-3,s,5e-4,0.25\n"},
         {"Tektronix MSO", "Model,MSO2024B\nFirmware Version,1.56\n\nHorizontal Units,S,\nSample Interval,5e-04,\n"
                           "Record Length,4,\nProbe Attenuation,10,\nVertical Units,V,\nLabel,,\nTIME,CH1\n" +
                               rows},
         {"Rigol DS2000", "X,CH2,Start,Increment,\nSequence,Volt,-1e-03,5e-04,\n0,1.5,\n1,-2,\n2,1250,\n3,0.25,\n"},
         {"Rigol from 22", "X,CH1,Start,Increment,\nSequence,VOLT,-1e-03,5e-04\n22,1.5\n23,-2\n24,1250\n25,0.25\n"},
         {"Rigol DS1000E", "X,CH1,\nSecond,Volt,\n" + rows},
         {"Rigol DS1000B", "\"X\",\"CH1\"\n\"Second\",\"Volt\"\n" + rows},
         {"Rigol MSO5000", "Time(s),CH1V\n" + rows},
         {"Rigol DHO", "CH1V,t0 =-1.0e-03, tInc = 5.0e-04,\n1.5,,\n-2,,\n1250,,\n0.25,,\n"},
         {"Keysight",
          "x-axis,1\nsecond,Volt\n-1.000E-03,+1.5E+00\n-500.0E-06,-2E+00\n+0.0E+00,+1.25E+03\n+500.0E-06,+250E-03\n"},
         {"Keysight Infiniium",
          "Revision:,0\nType:,interpolation\nStart:,0\nPoints:,4\nCount:,1\nXInc:,5e-4\nXOrg:,-1e-3\n"
          "XUnits:,second\nYUnits:,Volt\nDate:,3 MAR 2021\nTime:,10:11:12\nData:,\n" +
              values},
         {"Keysight past the capture", "x-axis,1\nsecond,Volt\n-0.0015,\n" + rows + "0.001,\n"},
         {"Rohde & Schwarz", "in s,C1 in V\n" + rows},
         {"Siglent", "Record Length,Analog:4\nSample Rate,2000.0\nVertical Scale,CH1:0.5\nVertical Offset,CH1:0.0\n"
                     "Horizontal Scale,0.001\nSecond,Volt\n" +
                         rows},
         {"Siglent X-E",
          "Record Length,Analog:4\nSample Interval,CH1:5.0E-04\nVertical Units,CH1:V,\nHorizontal Units,s\n"
          "Model Number,SDS1104X-E\nSource,CH1\nSecond,Value\n" +
              rows},
         {"LeCroy", "LECROYWR64Xi,1234,Waveform\nSegments,1,SegmentSize,4\nSegment,TrigTime,TimeSinceSegment1\n"
                    "#1,01-Jan-2024 10:00:00,0\nTime (s),Ampl (V)\n" +
                        rows},
         {"PicoScope",
          "Time;Channel A\n(ms);(V)\n\n-1,00000000;1,5\n-0,50000000;-2,0\n0,00000000;1250,0\n0,50000000;0,25\n"},
         {"Yokogawa", "\"BlockNumber\",1\n\"TraceName\",\"CH1\"\n\"BlockSize\",4\n\"VUnit\",\"V\"\n"
                      "\"HResolution\",5E-04\n\"HOffset\",-1E-03\n\"DisplayPointNo.\",1\n\"Date\",\"2024/01/02\"\n\n"
                      ",1.5\n,-2\n,1250\n,0.25\n"},
         {"LabVIEW",
          "LabVIEW Measurement\t\nWriter_Version\t2\n***End_of_Header***\t\n\t\nChannels\t1\t\nSamples\t4\t\n"
          "Y_Unit_Label\tVolts\t\nX0\t0,0E+0\t\nDelta_X\t0,000500\t\n***End_of_Header***\t\t\n"
          "X_Value\tForce\tComment\n\t1,5\n\t-2,0\n\t1250,0\n\t0,25\n"},
         {"LTspice", "time\tV(out)\n0\t1.5\n5e-4\t-2\n1e-3\t1250\n1.5e-3\t0.25\n"},
         {"ngspice", "Index   time   v(m)\n--------\n0\t0\t1.5\t\n1\t5e-4\t-2\t\n2\t1e-3\t1250\t\n3\t1.5e-3\t0.25\t\n"},
         {"sigrok", "; Sample rate: 2 kHz\n0 (Unit: V)\n" + values},
         {"Campbell",
          "\"TOA5\",\"Mast\",\"CR6\"\n\"TIMESTAMP\",\"RECORD\",\"U\"\n\"TS\",\"RN\",\"Volts\"\n\"\",\"\",\"Smp\"\n"
          "\"1970-01-01 00:00:00\",70,1.5\n\"1970-01-01 00:00:00.0005\",71,-2\n"
          "\"1970-01-01 00:00:00.001\",72,1250\n\"1970-01-01 00:00:00.0015\",73,0.25\n"},
         {"milliseconds by the rate", "# fs = 2000\ntime,U (V)\n0,1.5\n0.5,-2\n1,1250\n1.5,0.25\n"},
         {"a rate in a comment", "# Sample rate: 2 kHz\nU (V)\n" + values}},
        "V");
    expectTheSignal({{"phyphox", "\"Time (s)\",\"Linear Acceleration x (m/s^2)\"\n0.0E0,1.5E0\n5.0E-4,-2.0E0\n"
                                 "1.0E-3,1.25E3\n1.5E-3,2.5E-1\n"},
                     {"phyphox with commas", "\"Time (s)\";\"Linear Acceleration x (m/s^2)\"\n0,0E0;1,5E0\n"
                                             "5,0E-4;-2,0E0\n1,0E-3;1,25E3\n1,5E-3;2,5E-1\n"}},
                    "m/s^2");
}

TEST_F(Tables, ColumnsAreChannelsThatCanBeChosen) {
    const std::string text = "Time (s),U (V),I (A)\n0,1,4\n1,2,5\n2,3,7\n";
    const LoadedSource all = read(text);
    EXPECT_THAT(all.data.axes[1].labels, ElementsAre("U (V)", "I (A)"));
    EXPECT_EQ(all.data.channelAxis, 1);
    for (const char* setting : {"channel", "columns"}) {
        const LoadedSource current = read(text, {{setting, "I"}});
        EXPECT_THAT(numbersOf(current), ElementsAre(4, 5, 7));
        EXPECT_EQ(current.data.unit, "A");
    }
    EXPECT_THAT(read(text, {{"time-column", "none"}}).info.shape, ElementsAre(3, 3));
    EXPECT_THAT(numbersOf(read("9,9\n0,1\n1,3\n2,2\n", {{"skip-lines", "1"}})), ElementsAre(1, 3, 2));
}

TEST_F(Tables, ReadsComplexValuesMatricesAndLoneRows) {
    EXPECT_THAT(numbersOf(read(" (1+2j)\n (-3e1-4j)\n5 + 6i\n7\n")), ElementsAre(1, 2, -30, -4, 5, 6, 7, 0));
    const LoadedSource pair = read("I,Q\n1,2\n4,3\n");
    EXPECT_EQ(pair.data.values.value({1}), std::complex(4.0, 3.0));
    const LoadedSource matrix = read("0 1 2 3\n4 5 6 7\n8 9 10 11\n12 13 14 15\n");
    EXPECT_THAT(matrix.info.shape, ElementsAre(4, 4));
    EXPECT_EQ(matrix.data.channelAxis, -1);
    EXPECT_THAT(read("3,1,4,1,5\n").info.shape, ElementsAre(5));
    EXPECT_THAT(numbersOf(read("1,5\n-0,25\n3,05\n")), ElementsAre(1.5, -0.25, 3.05));
}

TEST_F(Tables, DatesBecomeSeconds) {
    for (const char* text :
         {"date,v\n2024-02-28,1\n2024-02-29,5\n2024-03-01,2\n", "date,v\n20240228,1\n20240229,5\n20240301,2\n",
          "Datum;v\n28.02.2024;1\n29.02.2024;5\n01.03.2024;2\n", "date,v\n2/28/24,1\n2/29/24,5\n3/1/24,2\n",
          "when,v\n28 Feb 2024,1\n29 Feb 2024,5\n1 Mar 2024,2\n", "date,v\n45350,1\n45351,5\n45352,2\n",
          "timestamp,v\n1709078400000,1\n1709164800000,5\n1709251200000,2\n",
          "t,v\n2024-03-30T01:00:00+01:00,1\n2024-03-31T00:00:00Z,5\n2024-04-01T02:00:00+02:00,2\n"}) {
        const LoadedSource source = read(text);
        EXPECT_EQ(source.data.axes[0], (Axis{"time", 86400, 0, "s"})) << text;
        EXPECT_THAT(numbersOf(source), ElementsAre(1, 5, 2)) << text;
        EXPECT_THAT(source.data.warnings, IsEmpty()) << text;
    }
    EXPECT_EQ(read("Time,v\n23:59:59,1\n00:00:00,5\n00:00:01,2\n").data.axes[0].step, 1);
    const LoadedSource monthly =
        read("year,month,decimal date,v\n1999,11,1999.87,1\n1999,12,1999.96,5\n2000,1,2000.04,2\n");
    EXPECT_THAT(numbersOf(monthly), ElementsAre(1, 5, 2));
    EXPECT_DOUBLE_EQ(monthly.data.axes[0].step, 1 / 12.0);
    EXPECT_EQ(read("Year,Month,Day,Hour,v\n2001,1,31,22,1\n2001,1,31,23,5\n2001,2,1,0,2\n").data.axes[0].step, 3600);
    EXPECT_EQ(read("YEAR,v\n1700,1\n1701,5\n1702,2\n").data.axes[0], (Axis{"time", 1, 1700, "year"}));
    EXPECT_DOUBLE_EQ(read("date,v\n20240101,1\n20240108,5\n", {{"unit", "year"}}).data.axes[0].step, 7 / 365.25);
}

TEST_F(Tables, AmbiguityIsNamedAndCanBeSettled) {
    const std::string dates = "date,v\n01/02/2024,1\n02/02/2024,5\n03/02/2024,2\n";
    EXPECT_THAT(refusal(dates), AllOf(HasSubstr("two ways"), HasSubstr("--date-order")));
    EXPECT_EQ(read(dates, {{"date-order", "day-first"}}).data.axes[0].step, 86400);
    const std::string commas = "t\tv\n0\t1,250\n1\t2,500\n2\t1,000\n";
    EXPECT_THAT(refusal(commas), AllOf(HasSubstr("\"1,250\" on line 2"), HasSubstr("--decimal")));
    EXPECT_THAT(numbersOf(read(commas, {{"decimal", "point"}})), ElementsAre(1250, 2500, 1000));
    EXPECT_THAT(numbersOf(read(commas, {{"decimal", "comma"}})), ElementsAre(1.25, 2.5, 1));
}

TEST_F(Tables, FlawsAreNamedByLine) {
    const std::string start = "time,v\n0,1\n1,5\n2,2\n";
    EXPECT_THAT(read(start + "3,oops\n4,1\n").data.warnings, Contains(HasSubstr("Line 5 has \"oops\"")));
    EXPECT_THAT(read(start + "3").data.warnings, Contains(HasSubstr("cut off")));
    EXPECT_THAT(read("v\nabout 0.5\n1.5\n2.5\n").data.warnings, ElementsAre(HasSubstr("Line 2")));
    EXPECT_THAT(read("time,v\n0,\n1,\n2,\n").data.warnings,
                ElementsAre(HasSubstr("no values"), HasSubstr("hold times")));
    const LoadedSource withTotal = read(start + "Total,8\n");
    EXPECT_THAT(numbersOf(withTotal), ElementsAre(1, 5, 2));
    EXPECT_THAT(withTotal.data.warnings, ElementsAre(HasSubstr("Line 5")));
    EXPECT_THAT(refusal(start + "3,1,5\n4,1\n"), HasSubstr("line 5"));
    EXPECT_THAT(refusal("Dear reader,\nthere are no numbers here.\n"), HasSubstr("no rows of numbers"));
    EXPECT_THAT(refusal("time,v\n1,1\n1,5\n1,2\n"), HasSubstr("same time"));
}

} // namespace
} // namespace fftx
