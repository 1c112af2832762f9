#include "FuzzTargets.h"

#include "../formats/table/WorkbookParts.h"
#include "core/Text.h"
#include "formats/table/TableFormats.h"

namespace fftx {
namespace {

/// The length chooses the settings, so that any text file is a seed.
void fuzzTable(std::string_view bytes) {
    SourceSettings settings{.gaps = GapRemedy(bytes.size() % enumNames(GapRemedy{}).size())};
    if (bytes.size() % 7 == 6)
        settings.table.timeColumn = "1";
    if (bytes.size() % 11 == 10)
        settings.table.layout = TableLayout::Matrix;
    // Most random tables would otherwise stop at a doubt.
    settings.table.repeatedTimes = RepeatedTimes(bytes.size() / 7 % 3);
    if (bytes.size() % 5 == 4)
        settings.table.timeUnit = bytes.size() % 2 == 0 ? "ms" : "day";
    readEverything(tableFormat(), bytes, settings);
}

void fuzzWorkbook(std::string_view bytes) {
    readEverything(workbookFormat(), bytes, {.gaps = GapRemedy::Keep});
}

/// The rows, the strings and the styles, with NUL between them: few changes to an archive would pass its checksums.
void fuzzSheet(std::string_view bytes) {
    std::vector<std::string_view> parts = split(bytes, '\0');
    parts.resize(3);
    fuzzWorkbook(zipOf(workbookParts({{"Data", std::string(parts[0])}}, std::string(parts[1]), std::string(parts[2]))));
}

std::string rowsOfSeed(int count, const std::function<std::string(int)>& row) {
    std::string rows;
    for (int i = 0; i < count; ++i)
        rows += row(i);
    return rows;
}

std::vector<std::string> sheetSeeds() {
    const std::string heading =
        R"(<row r="2"><c r="B2" t="s"><v>0</v></c><c t="inlineStr"><is><t>U (V)</t></is></c></row>)";
    const std::string tail = '\0' + std::string("<si><r><t>time</t></r><rPh><t>x</t></rPh></si>") + '\0' +
                             R"(<numFmts><numFmt numFmtId="164" formatCode="[h]:mm"/></numFmts>)"
                             R"(<cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs>)";
    std::vector<std::string> seeds;
    for (const char* start : {R"(s="0"><v>0.)", R"(s="1"><v>45356.)", R"(s="2"><v>0.)", R"(t="d"><v>2024-01-1)"}) {
        const std::string rows = rowsOfSeed(6, [&](int i) {
            return fmt::format(
                R"(<row><c r="B{}" {}{}</v></c><c><f>A1</f><v>{}.5</v></c><c t="e"><v>#N/A</v></c></row>)", i + 3,
                start, i, i * i % 5);
        });
        seeds.push_back(fmt::format("{}{}{}", heading, rows, tail));
    }
    return seeds;
}

std::vector<std::string> workbookSeeds() {
    const std::string rows = rowsOfSeed(4, [](int i) { return fmt::format("<row><c><v>{}</v></c></row>", i % 3); });
    return {zipOf(workbookParts({{"Notes", "", R"(state="hidden")"}, {"Data", rows}}))};
}

std::vector<std::string> tableSeeds() {
    return {
        "time,sensor,U,unit\n" +
            rowsOfSeed(24, [](int i) { return fmt::format("{}.5,{},{},V\n", i / 2, i % 2 ? "A" : "B", i % 5); }),
        "time\tV(out)\n" + rowsOfSeed(24,
                                      [](int i) {
                                          return fmt::format("{}{}e-3\t{}\n",
                                                             i % 12 ? "" : fmt::format("Step Information: R={}\n", i),
                                                             i % 12, i % 5);
                                      }),
        "Vertical Units,V,,Vertical Units,None\nRecord Length,20\nTIME,A,,TIME,B\n" +
            rowsOfSeed(20, [](int i) { return fmt::format("{}e-3,{},,{}e-3,1\n", i, i % 3, 3 * i); }),
        "Sample rate,50 000,kS/s\nVertical Scale,2\nWaveform Data,\n1,\n5,\n-2,\n",
        "XDelta,2uS\nInputCenter,2 GHz\nY\n1.5m,2k\n3,9.9E+37\n1n,4\n",
        "t [10^-3 s]" + rowsOfSeed(20, [](int i) { return fmt::format(",{}", i); }) + "\nV(a)*I(b)" +
            rowsOfSeed(20, [](int i) { return fmt::format(",{}", i % 3); }),
        "hour,min,sec,ms,seq,U\n" +
            rowsOfSeed(20, [](int i) { return fmt::format("23,59,{},{},{},{}\n", i / 2, i % 2 * 500, i + 7, i % 3); }) +
            "\n1,2,3,4,5,6\n",
        "timestamp_ns,U\n" +
            rowsOfSeed(20, [](int i) { return fmt::format("17096340000000000{:02},{}\n", 4 * i, i % 3); }),
        "Aika;U\n5.3.2024 10.20.00;1\n2024年3月5日 上午10:20:01;3\n05/03/2024 10:20:02 a. m.;2\n",
        "(\"Time Step\" \"flow-time\" \"U\")\n1 0.1 2\n2 0.2 5\n3 0.3 1\n",
        rowsOfSeed(40, [](int i) { return fmt::format("{},{}\n", 0.5 + i + i * i % 7 / 10.0, i % 3); }),
        "0\n" + rowsOfSeed(20, [](int i) { return fmt::format("{}\n", (i * i % 7 + 0.5) / 7); }),
        "20 0.1\n" + rowsOfSeed(20, [](int i) { return fmt::format("{}e-1 {}\n", i, i % 3); }),
        "timestamp;n\n" + rowsOfSeed(20, [](int i) { return fmt::format("{};{}\n", 45356 + i / 24.0, i % 3); }),
        "time,a,b\n" +
            rowsOfSeed(40, [](int i) { return fmt::format("10:20:00:{:02},{},{}\n", i, i % 3, i % 2 ? "" : "1"); }),
        ",0,1\n" + rowsOfSeed(20, [](int i) { return fmt::format("{0},{0}e-1,{1}\n", i * 7 % 20, i % 3); }),
        "t,U\n" + rowsOfSeed(40, [](int i) { return fmt::format("{},{}\n", i > 20 ? i - 3 : i, i % 7); }),
        rowsOfSeed(21, [](int i) { return fmt::format("[10:00:{:02}] INFO U={}.5 mV, n:{}\n", i, i % 5, i % 3); }),
        rowsOfSeed(24, [](int i) { return fmt::format("{} ms ch={} x={} x=1\n", 50 * i, i % 2, i % 5); }),
        "# Time unit: ms\n# - {name: v, unit: V}\ntime,v,time_unit\n" +
            rowsOfSeed(21, [](int i) { return fmt::format("{}.5,{},ms\n", i, i % 9 ? i % 4 : -9999); }),
        rowsOfSeed(21, [](int i) { return fmt::format("10:00:0{},{:03},{}\n", i / 5, i % 5 * 200, i % 3); }),
        "０．０,１\n０．１,－２\n0.2,3\n",
        "Samples\t3\nDelta_X\t0.5\nX_Value\tU\n\t1\n\t2\nX0\t1\nX_Value\tU\n\t3\n",
        "date;n\n2023-10-29 02:30;2.500\n2023-10-29 02:50;979\n2023-10-29 02:10;1.020\n2023-10-29 02:30;7\n",
        "10:20:00.123 -> 1,2\n10:20:00.223 -> 3,1\n10:20:00.323 -> 2,2\n",
        "Time (s),U [mV]\n0,1.5\n0.1,2\n0.2,NaN\n0.4,-3e2\n0.5,1\n",
        "Time;Channel A\r\n(ms);(mV)\r\n\r\n-0,2;1.000,5\r\n-0,1;-0,2\r\n0,0;∞\r\n",
        "Record Length,4,,0.0,1,\nSample Interval,2e-1,,0.2,2,\nVertical Units,V,,0.4,3,\n,,,0.6,4,\n",
        "X,CH2,Start,Increment,\nSequence,Volt,-3.5e-03,5e-07,\n0,-1.36,\n1,-1.28,\n2,0.5,\n",
        "# fs = 2.5 kHz\n(1+2j) 3\n(4-1e3j) 5\n1 2\n",
        "date\tvalue\n\"13/01/2024 10:00 pm\"\t1\n14/01/2024 22:00:00Z\t2\n15 Jan 2024 22:00+01:00\t3\n",
        "date,co2\n19580329,316.1\n19580405,\n19580412,317.6\n",
        "t|I|Q\n23:59:59.5|1|2\n00:00:00.7|3|4\n00:00:01|5|6\ntotal|9|12\n"};
}

} // namespace

std::vector<FuzzTarget> tableTargets() {
    return {{"table", fuzzTable, tableSeeds()},
            {"sheet", fuzzSheet, sheetSeeds()},
            {"xlsx", fuzzWorkbook, workbookSeeds()}};
}

} // namespace fftx
