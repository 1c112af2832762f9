#include "BenchReport.h"
#include "Commands.h"
#include "Interruption.h"
#include "bench/Advice.h"
#include "bench/Charts.h"
#include "bench/Forecast.h"
#include "bench/ResultsFile.h"
#include "bench/Sweep.h"
#include "canvas/ChartView.h"
#include "core/Text.h"
#include "worker/WorkerPipeline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

namespace fftx {
namespace {

/// The parsed option, or `fallback` if it was not given.
template <class Value, class Parse>
Value benchOption(const Invocation& invocation, const std::string& name, const Value& fallback, Parse parse) {
    try {
        return invocation.has(name) ? parse(invocation.option(name)) : fallback;
    } catch (const Error& error) {
        throw Error(error.code(), fmt::format("--{}: {}", name, error.problem()), error.advice());
    }
}

std::vector<Backend> parseBackendList(std::string_view text) {
    std::vector<Backend> backends;
    for (const std::string_view name : split(text, ',')) {
        if (const auto backend = parseName<Backend>(trimmed(name)); std::ranges::count(backends, backend) == 0)
            backends.push_back(backend);
    }
    return backends;
}

SweepRequest sweepRequestOf(const Invocation& invocation) {
    SweepRequest request{.settings = invocation.settings,
                         .lengths = benchOption(invocation, "lengths", Shape(), parseSweepValues),
                         .batches = benchOption(invocation, "batches", Shape(), parseSweepValues),
                         .backends = benchOption(invocation, "backends", std::vector<Backend>(), parseBackendList),
                         .onAllDevices = invocation.has("all-devices"),
                         .only = invocation.option("only"),
                         .timesFftw = !invocation.has("no-fftw")};
    request.longestTransformSeconds = benchOption(invocation, "max-time", request.longestTransformSeconds, parseNumber);
    request.timeoutSeconds = benchOption(invocation, "timeout", request.timeoutSeconds, parseNumber);
    request.seed = benchOption(invocation, "seed", static_cast<Index>(request.seed), parseIndex);
    if (!request.backends.empty() && request.settings.device.backend)
        throw Error(ErrorCode::Usage, "Both --backend and --backends were given.", "Use one of them.");

    const std::string word = invocation.operands.empty() ? "current" : invocation.operands.front();
    request.settings.source.path = invocation.option("data", request.settings.source.path);
    if (word.find_first_of("./\\") != std::string::npos)
        request.settings.source.path = word;
    else
        request.preset = parseName<Preset>(word);
    if (!request.settings.source.path.empty() && !request.settings.source.generator.name.empty())
        throw Error(ErrorCode::Usage, "Both a file and --generate were given.", "Use one of them.");
    printWarnings(unusedSettingWarnings(request));
    return request;
}

/// A sweep can take an hour, so what would make saving fail is found first.
void checkBenchOutputs(const Invocation& invocation) {
    if (invocation.has("output"))
        checkBenchResultsName(invocation.option("output"));
    if (invocation.has("plot"))
        checkFigureRequest(invocation.option("plot"), {});
    if (benchOption(invocation, "chart", Index{1}, parseIndex) < 1)
        throw Error(ErrorCode::Usage, "--chart counts from 1.");
}

/// The file that was asked for may hold an earlier, whole sweep, and so may an earlier partial one be all there is.
std::string unusedPartialName(const std::filesystem::path& output) {
    for (int number = 1;; ++number) {
        const std::string ending = ".partial" + (number > 1 ? fmt::format("-{}", number) : "");
        const auto name = std::filesystem::path(output).replace_extension(ending + output.extension().string());
        if (!std::filesystem::exists(name))
            return name.string();
    }
}

void saveBenchCharts(const Invocation& invocation, const std::vector<BenchResults>& runs) {
    std::vector<Chart> charts = benchCharts(runs);
    if (charts.empty())
        throw Error(ErrorCode::Unsupported, "No case gave a result to chart.");
    if (const Index number = benchOption(invocation, "chart", Index{0}, parseIndex); number > std::ssize(charts))
        throw Error(ErrorCode::Usage, fmt::format("There is no chart {}.", number),
                    fmt::format("Use 1 to {}.", charts.size()));
    else if (number > 0)
        charts = {charts[number - 1]};
    saveCharts(invocation.option("plot"), charts, styleForCharts(charts));
}

BenchResults measureOnConsole(const SweepRequest& request, bool isQuiet) {
    const Interruption interruption;
    const auto pipeline = makeWorkerPipeline();
    const std::vector<BenchRow> planned = plannedRows(request, pipeline->inventoryOf(request.settings.device));
    BenchTable table(planned, request.timesFftw && presetInfo(request.preset).timesFftw, request.preset);
    std::size_t started = 0;
    SweepListener listener;
    listener.onCase = [&](const BenchRow& row, std::optional<double> seconds) {
        printStatus(fmt::format("[{}/{}{}] {}: {}", ++started, planned.size(),
                                seconds ? ", " + formatTimeLeft(*seconds) : "", row.label, row.backendName()));
    };
    listener.onRow = [&](const BenchRow& row) {
        printStatus({});
        if (!isQuiet)
            table.print(row);
    };
    BenchResults results = runSweep(*pipeline, request, listener, {interruption.token(), {}});
    printStatus({});
    return results;
}

int listCases(const SweepRequest& request, bool asJson) {
    Json cases = Json::array();
    for (const BenchRow& row : plannedRows(request, makeWorkerPipeline()->inventoryOf(request.settings.device))) {
        cases.push_back({{"case", row.label}, {"backend", nameOf(row.backend)}, {"device", row.device}});
        if (!asJson)
            printLine("{}: {}{}{}", row.label, row.backendName(), row.device.empty() ? "" : " on ", row.device);
    }
    if (asJson)
        printJson({{"preset", nameOf(request.preset)}, {"cases", cases}});
    return ExitDone;
}

int runBench(const Invocation& invocation) {
    checkBenchOutputs(invocation);
    const bool reopens = !invocation.operands.empty() && lowercase(invocation.operands.front()).ends_with(".json");
    std::vector<BenchResults> runs{reopens ? loadBenchResults(invocation.operands.front()) : BenchResults()};
    const SweepRequest request = reopens ? SweepRequest{runs.front().preset} : sweepRequestOf(invocation);
    if (invocation.has("list"))
        return listCases(request, invocation.json);
    if (invocation.has("beside") &&
        runs.emplace_back(loadBenchResults(invocation.option("beside"))).preset != request.preset)
        throw Error(ErrorCode::Usage, fmt::format("'{}' holds the preset '{}', not '{}'.", runs.back().origin,
                                                  nameOf(runs.back().preset), nameOf(request.preset)));
    BenchResults& results = runs.front();
    if (!reopens)
        results = measureOnConsole(request, invocation.json);
    else if (!invocation.json)
        printBenchTable(results);
    if (invocation.json)
        printJson(benchJson(results));
    else
        printBenchSummary(results);

    if (!reopens && !results.isComplete()) {
        if (!invocation.has("output") || results.rows.empty())
            throw Error(ErrorCode::Cancelled, "Interrupted.");
        const std::string partial = unusedPartialName(invocation.option("output"));
        saveBenchResults(partial, results);
        throw Error(ErrorCode::Cancelled, "Interrupted.", "The rows so far are in " + partial + ".");
    }
    const auto count = [&](BenchStatus status) { return std::ranges::count(results.rows, status, &BenchRow::status); };
    if (count(BenchStatus::Ok) + count(BenchStatus::Inaccurate) == 0)
        throw Error(ErrorCode::Device, "No case could be measured.",
                    results.rows.empty() ? "" : results.rows.front().reason);
    if (invocation.has("output"))
        saveBenchResults(invocation.option("output"), results);
    if (invocation.has("plot"))
        saveBenchCharts(invocation, runs);
    return count(BenchStatus::Inaccurate) > 0 ? ExitInaccurate : ExitDone;
}

} // namespace

Command benchCommand() {
    return {
        .name = "bench",
        .summary = fmt::format("Time and check a sweep of transforms: {}", fmt::join(enumNames(Preset{}), ", ")),
        .operands = Operands::Word,
        .settingGroups = {SettingGroup::Source, SettingGroup::Prepare, SettingGroup::Transform, SettingGroup::Device},
        .options = {{"output", "FILE.csv|.json", "Save the results. Give a saved .json as NAME to show it again", 'o'},
                    {"plot", "FILE.png|.svg|.pdf", "Save the charts"},
                    {"chart", "NUMBER", "Plot only this one of them, counting from 1"},
                    {"beside", "FILE.json", "Add earlier results to the charts"},
                    {"data", "FILE", "The data for current, sizes and batches. Default: noise"},
                    {"backends", "vkfft,auto,...", "The libraries to compare. Default: the preset's"},
                    {"all-devices", "", "Run on every usable device"},
                    {"lengths", "1000:1100|16:4096:x2|32,64", "For sizes, volumes, accuracy and scaling"},
                    {"batches", "1:64:x2|8,12", "For batches and volumes"},
                    {"seed", "S", "For random. Default: 1"},
                    {"only", "TEXT", "Only the cases whose name holds this text"},
                    {"no-fftw", "", "Do not time FFTW. Errors are still measured"},
                    {"max-time", "SECONDS", "Skip cases in which one transform would take longer. Default: 1"},
                    {"timeout", "SECONDS", "Give up a case after this long. Default: 180"},
                    {"list", "", "List the cases without running them"}},
        .qtMode = QtMode::Offscreen,
        .run = runBench,
        .outputOptions = {"output", "plot"}};
}

} // namespace fftx
