#include "Commands.h"
#include "bench/ComparisonReport.h"
#include "bench/ResultsFile.h"
#include "canvas/ChartView.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace fftx {
namespace {

void printComparedRows(const RunComparison& comparison) {
    const auto timeOf = [](const BenchRow* row) {
        return row && row->isOk() ? formatMilliseconds(row->milliseconds()) : "";
    };
    std::size_t caseWidth = 4;
    std::size_t libraryWidth = 7;
    for (const ComparedRow& row : comparison.rows) {
        caseWidth = std::max(caseWidth, row.latest().label.size());
        libraryWidth = std::max(libraryWidth, comparison.libraryName(row.latest()).size());
    }
    const auto print = [&](const std::array<std::string, 7>& cells) {
        const std::string line = fmt::format("{:<{}}  {:<{}}  {:>9}  {:>9}  {:>9}  {:>6}  {}", cells[0], caseWidth,
                                             cells[1], libraryWidth, cells[2], cells[3], cells[4], cells[5], cells[6]);
        printLine(line.substr(0, line.find_last_not_of(' ') + 1));
    };
    print({"Case", "Library", "Old", "New", "New / old", "Noise", "Change"});
    for (const ComparedRow& row : comparison.rows)
        print({row.latest().label, comparison.libraryName(row.latest()), timeOf(row.before), timeOf(row.after),
               ratioText(row.ratio.value), ratioText(row.ratio.noise), changeText(row)});
}

int compareBenchFiles(const Invocation& invocation) {
    if (invocation.has("plot"))
        checkFigureRequest(invocation.option("plot"), {});
    const BenchResults before = loadBenchResults(invocation.operands[0]);
    const BenchResults after = loadBenchResults(invocation.operands[1]);
    const RunComparison comparison = compareRuns(before, after);
    if (comparison.verdict == BenchChange::NotTimed)
        throw Error(ErrorCode::BadData,
                    fmt::format("No case was timed in both '{}' ({}) and '{}' ({}).", before.origin,
                                nameOf(before.preset), after.origin, nameOf(after.preset)),
                    "Compare two runs of one sweep, with the same libraries.");
    if (invocation.json) {
        printJson(comparisonJson(comparison));
    } else {
        printComparedRows(comparison);
        printLine();
        for (const std::vector<std::string>& lines : {changesOfSetup(comparison), comparisonFindings(comparison)}) {
            for (const std::string& line : lines)
                printLine(line);
        }
        printLine(verdictSentence(comparison));
    }
    if (const std::vector<Chart> charts{comparisonChart(comparison)};
        invocation.has("plot") && charts[0].series.empty())
        printWarnings({"There is no chart, as no case has a time in both runs."});
    else if (invocation.has("plot"))
        saveCharts(invocation.option("plot"), charts, styleForCharts(charts));
    return comparison.isRegression() ? ExitInaccurate : ExitDone;
}

} // namespace

Command benchCompareCommand() {
    return {.name = "bench compare",
            .summary = "Compare two saved sweeps. The exit status is 3 if the new one is slower, or a case broke",
            .operands = Operands::OldAndNew,
            .options = {{"plot", "FILE.png|.svg|.pdf", "Save a chart of the changes"}},
            .qtMode = QtMode::Offscreen,
            .run = compareBenchFiles,
            .outputOptions = {"plot"}};
}

} // namespace fftx
