#include "FuzzTargets.h"

#include "io/table/TableFormats.h"

namespace fftx {
namespace {

/// The length chooses the settings, so that any text file is a seed.
void fuzzTable(std::string_view bytes) {
    SourceSettings settings{.gaps = GapRemedy(bytes.size() % enumNames(GapRemedy{}).size())};
    if (bytes.size() % 7 == 6)
        settings.table.timeColumn = "1";
    if (bytes.size() % 11 == 10)
        settings.table.layout = TableLayout::Matrix;
    readEverything(tableFormat(), bytes, settings);
}

std::vector<std::string> tableSeeds() {
    return {"Time (s),U [mV]\n0,1.5\n0.1,2\n0.2,NaN\n0.4,-3e2\n0.5,1\n",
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
    return {{"table", fuzzTable, tableSeeds()}};
}

} // namespace fftx
