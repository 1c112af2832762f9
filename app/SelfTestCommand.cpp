#include "Commands.h"
#include "bench/SelfTest.h"
#include "core/Text.h"
#include "worker/WorkerPipeline.h"

#include <QThread>
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

namespace fftx {
namespace {

Index boundedOption(const Invocation& invocation, const std::string& name, Index fallback, Index least, Index most) {
    const Index value = invocation.has(name) ? parseIndex(invocation.option(name)) : fallback;
    if (value < least || value > most)
        throw Error(ErrorCode::Usage, fmt::format("--{} cannot be {}.", name, value),
                    fmt::format("Use {} to {}.", least, most));
    return value;
}

/// In the order of their seeds. Each thread has its own worker, and takes the next case when it is free.
std::vector<SelfTestResult> runCases(const SelfTestOptions& options, Index jobs) {
    std::vector<SelfTestResult> results(options.cases);
    std::atomic<int> next = 0;
    std::mutex mutex;
    int done = 0;
    std::exception_ptr failure;
    const auto record = [&](const SelfTestResult& result) {
        const std::lock_guard lock(mutex);
        results[result.seed - options.seed] = result;
        printMessage(fmt::format("[{}/{}] seed {} {} ({}): {}", ++done, options.cases, result.seed,
                                 nameOf(result.verdict), nameOf(result.route), result.description));
    };
    const auto work = [&] {
        try {
            const auto pipeline = makeWorkerPipeline();
            for (int k = next++; k < options.cases; k = next++)
                runSelfTest(*pipeline, {options.device, 1, options.seed + k}, record);
        } catch (const std::exception&) {
            const std::lock_guard lock(mutex);
            failure = std::current_exception();
            next = options.cases;
        }
    };
    std::vector<std::unique_ptr<QThread>> threads;
    for (Index i = 0; i < std::min<Index>(jobs, options.cases); ++i)
        threads.emplace_back(QThread::create(work))->start();
    for (const auto& thread : threads)
        thread->wait();
    if (failure)
        std::rethrow_exception(failure);
    return results;
}

Json selfTestSummary(const std::vector<SelfTestResult>& results) {
    Json json{{"cases", results.size()}};
    for (const Verdict verdict : {Verdict::Passed, Verdict::Wrong, Verdict::Crashed, Verdict::Refused})
        json[nameOf(verdict)] = std::ranges::count(results, verdict, &SelfTestResult::verdict);
    std::map<std::string, int> routes;
    double worstShare = 0;
    json["failures"] = Json::array();
    for (const SelfTestResult& result : results) {
        if (result.verdict == Verdict::Passed) {
            ++routes[nameOf(result.route)];
            worstShare = std::max(worstShare, result.relativeL2 / result.limit);
            continue;
        }
        json["failures"].push_back({{"seed", result.seed},
                                    {"verdict", nameOf(result.verdict)},
                                    {"case", result.description},
                                    {"problem", result.problem},
                                    {"command", result.command}});
    }
    json["routes"] = routes;
    json["largest_share_of_limit"] = worstShare;
    return json;
}

int selfTest(const Invocation& invocation) {
    const SelfTestOptions defaults;
    const SelfTestOptions options{invocation.settings.device,
                                  static_cast<int>(boundedOption(invocation, "cases", defaults.cases, 1, 1'000'000)),
                                  static_cast<std::uint64_t>(boundedOption(invocation, "seed", 1, 0, Index{1} << 53))};
    const std::vector<SelfTestResult> results = runCases(options, boundedOption(invocation, "jobs", 1, 1, 64));
    const Json summary = selfTestSummary(results);
    if (invocation.json) {
        printJson(summary);
    } else {
        for (const SelfTestResult& result : results) {
            if (result.verdict != Verdict::Passed)
                printText(fmt::format("{}: {}\n  {}\n  {}\n", nameOf(result.verdict), result.description,
                                      result.problem, result.command));
        }
        const auto count = [&](const char* key) { return summary[key].get<int>(); };
        printLine("{} of {} passed; {} wrong, {} crashed, {} refused.", count("passed"), count("cases"), count("wrong"),
                  count("crashed"), count("refused"));
    }
    if (summary["wrong"] != 0)
        return ExitInaccurate;
    return summary["failures"].empty() ? ExitDone : ExitFailed;
}

} // namespace

Command selfTestCommand() {
    return {.name = "selftest",
            .summary = "Prove a device and library on seeded random transforms",
            .settingGroups = {SettingGroup::Device},
            .options = {{"cases", "N", "How many. Default: 50"},
                        {"seed", "S", "The first case's seed; the others follow it. Default: 1"},
                        {"jobs", "N", "Cases to run at once, each in its own process. Default: 1"}},
            .run = selfTest};
}

} // namespace fftx
