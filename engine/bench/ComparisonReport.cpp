#include "bench/ComparisonReport.h"

#include "bench/ChartBuilder.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

namespace fftx {
namespace {

std::string countOfCases(Index count) {
    return fmt::format("{} case{}", count, count == 1 ? "" : "s");
}

std::string noiseText(const TimeRatio& ratio) {
    return fmt::format("noise explains {} to {}", ratioText(1 / ratio.noise), ratioText(ratio.noise));
}

/// Those with a ratio, from the one that lies furthest beyond its noise.
std::vector<const ComparedRow*> rowsByChange(const RunComparison& comparison) {
    std::vector<const ComparedRow*> rows;
    for (const ComparedRow& row : comparison.rows) {
        if (!std::isnan(row.ratio.value))
            rows.push_back(&row);
    }
    std::ranges::stable_sort(rows, std::greater(), [](const ComparedRow* row) {
        return std::abs(std::log(row->ratio.value)) / std::log(row->ratio.noise);
    });
    return rows;
}

std::string caseAndLibrary(const RunComparison& comparison, const BenchRow& row) {
    return row.label + ", " + comparison.libraryName(row);
}

/// For a verdict of Slower or Faster.
std::string timeVerdict(const RunComparison& comparison) {
    const BenchChange verdict = comparison.verdict;
    const char* const word = verdict == BenchChange::Slower ? "Slower" : "Faster";
    const std::vector<const ComparedRow*> rows = rowsByChange(comparison);
    const ComparedRow* furthest = nullptr;
    for (const ComparedRow* row : rows) {
        if (row->change == verdict &&
            (!furthest || std::abs(std::log(row->ratio.value)) > std::abs(std::log(furthest->ratio.value))))
            furthest = row;
    }
    if (furthest)
        return fmt::format("{} in {} of {}. The furthest is {}, at {} the time.", word, comparison.count(verdict),
                           countOfCases(std::ssize(rows)), caseAndLibrary(comparison, *furthest->after),
                           ratioText(furthest->ratio.value));
    const ComparedLibrary& library = *std::ranges::find(
        comparison.libraries, verdict, [](const ComparedLibrary& each) { return each.geometricMean.change(); });
    return fmt::format("{} on average: {} takes {} the time.", word, library.name,
                       ratioText(library.geometricMean.value));
}

std::string libraryVersionIn(const BenchResults& results, Backend backend) {
    const auto found = std::ranges::find(results.inventory.backends, backend, &BackendInfo::backend);
    return found == results.inventory.backends.end() ? "" : found->version;
}

nlohmann::ordered_json comparedSideJson(const BenchRow* row) {
    if (!row)
        return nullptr;
    return {{"device", row->device},
            {"status", nameOf(row->status)},
            {"reason", row->reason},
            {"time_ms", row->milliseconds()},
            {"spread_ms", row->timing ? row->timing->transform.spreadMs : NAN},
            {"relative_l2", row->error ? row->error->relativeL2 : NAN}};
}

} // namespace

std::string ratioText(double ratio) {
    if (std::isnan(ratio))
        return {};
    return ratio < 0.1 ? fmt::format("{:.2g}×", ratio) : fmt::format("{:.{}f}×", ratio, ratio < 10 ? 2 : 0);
}

std::string verdictSentence(const RunComparison& comparison) {
    switch (comparison.verdict) {
    case BenchChange::Broken: {
        const BenchRow& first = *std::ranges::find(comparison.rows, BenchChange::Broken, &ComparedRow::change)->after;
        const Index count = comparison.count(BenchChange::Broken);
        return fmt::format("Broken: {} no longer {}. {} is {}, now {}.", countOfCases(count),
                           count == 1 ? "passes" : "pass", count == 1 ? "It" : "The first",
                           caseAndLibrary(comparison, first), nameOf(first.status));
    }
    case BenchChange::Slower:
    case BenchChange::Faster: return timeVerdict(comparison);
    case BenchChange::Same:
        return fmt::format("No change beyond the noise in {}.", countOfCases(comparison.count(BenchChange::Same)));
    default: return "No case was timed in both runs.";
    }
}

std::vector<std::string> comparisonFindings(const RunComparison& comparison) {
    std::vector<std::string> findings;
    findings.reserve(comparison.libraries.size());
    for (const ComparedLibrary& library : comparison.libraries)
        findings.push_back(fmt::format("{} takes {} the time over {}; {}.", library.name,
                                       ratioText(library.geometricMean.value), countOfCases(library.cases),
                                       noiseText(library.geometricMean)));
    const auto mention = [&](Index count, const std::string& what) {
        if (count > 0)
            findings.push_back(fmt::format("{}: {}.", what, countOfCases(count)));
    };
    for (const auto& [change, what] : {std::pair(BenchChange::Slower, "Slower"),
                                       {BenchChange::Faster, "Faster"},
                                       {BenchChange::Mended, "Passing now, and not before"},
                                       {BenchChange::NotTimed, "Skipped, or passing in neither run"},
                                       {BenchChange::OnlyOld, "Only in the old run"},
                                       {BenchChange::OnlyNew, "Only in the new run"}})
        mention(change == comparison.verdict ? 0 : comparison.count(change), what);
    mention(std::ranges::count_if(comparison.rows, &ComparedRow::isLessAccurate),
            "Over twice the error, though within the limit");
    if (std::ranges::any_of(comparison.libraries, [](const auto& each) { return each.geometricMean.noise > 1.35; }))
        findings.emplace_back(
            "The times are unsteady, so a smaller change would not show. Measure on an idle computer.");
    return findings;
}

std::vector<std::string> changesOfSetup(const RunComparison& comparison) {
    const BenchResults& before = *comparison.before;
    const BenchResults& after = *comparison.after;
    std::vector<std::string> changes;
    const auto note = [&](const std::string& what, const std::string& old, const std::string& now) {
        const std::string line =
            fmt::format("{}: {}, now {}", what, old.empty() ? "none" : old, now.empty() ? "none" : now);
        if (old != now && std::ranges::count(changes, line) == 0)
            changes.push_back(line);
    };
    for (const ComparedRow& row : comparison.rows) {
        if (!row.before || !row.after)
            continue;
        if (row.after->backend != Backend::Fftw)
            note("Device", row.before->device, row.after->device);
        const DeviceInfo* const old = before.deviceOf(*row.before);
        if (const DeviceInfo* now = after.deviceOf(*row.after); old && now)
            note(comparison.namesDevices ? "Driver of " + row.after->device : "Driver", old->driver, now->driver);
        const Backend library = row.after->route ? row.after->route->backend : row.after->backend;
        note(displayName(library), libraryVersionIn(before, library), libraryVersionIn(after, library));
    }
    note("Processor", before.inventory.processor, after.inventory.processor);
    note("System", before.system, after.system);
    note("FFT Explorer", before.programVersion, after.programVersion);
    return changes;
}

std::string changeText(const ComparedRow& row) {
    switch (row.change) {
    case BenchChange::OnlyOld: return "only in the old run";
    case BenchChange::OnlyNew: return "only in the new run";
    case BenchChange::Broken: return "now " + nameOf(row.after->status);
    case BenchChange::Mended: return "was " + nameOf(row.before->status);
    case BenchChange::NotTimed: return nameOf((row.after->isOk() ? row.before : row.after)->status);
    default: break;
    }
    std::vector<std::string> parts;
    if (row.change != BenchChange::Same)
        parts.push_back(nameOf(row.change));
    if (row.isLessAccurate)
        parts.push_back(
            fmt::format("error {:.1e}, was {:.1e}", row.after->error->relativeL2, row.before->error->relativeL2));
    if (const auto& old = row.before->route, &now = row.after->route; old && now) {
        if (old->backend != now->backend)
            parts.push_back("now by " + displayName(now->backend));
        if (old->route != now->route)
            parts.push_back(fmt::format("now the {} route", nameOf(now->route)));
    }
    return fmt::format("{}", fmt::join(parts, "; "));
}

Chart comparisonChart(const RunComparison& comparison) {
    constexpr std::size_t mostCases = 10;
    ChartBuilder builder("New against old", {.title = "New time over old", .isLog = true, .rules = {{1, "no change"}}},
                         {});
    ChartSeries limits = ChartBuilder::dots("Limits of the noise", -1, ChartSeries::barPattern);
    const auto add = [&](const std::string& name, const TimeRatio& ratio, const std::string& detail) {
        const double place = builder.category(name);
        const std::string note =
            fmt::format("{}\n{} the time{}\n{}", name, ratioText(ratio.value), detail, noiseText(ratio));
        const BenchChange change = ratio.change();
        builder.add(change == BenchChange::Slower   ? ChartBuilder::dots("Slower", 3, 0)
                    : change == BenchChange::Faster ? ChartBuilder::dots("Faster", 2, 2)
                                                    : ChartBuilder::dots("Within the noise", 7, 1),
                    {ratio.value, place, note});
        for (const double limit : {1 / ratio.noise, ratio.noise})
            limits.points.push_back({limit, place, note});
    };
    std::vector<const ComparedRow*> rows = rowsByChange(comparison);
    const std::size_t timed = rows.size();
    rows.resize(std::min(timed, mostCases));
    std::ranges::stable_sort(rows, std::greater(), [](const ComparedRow* row) { return row->ratio.value; });
    for (const ComparedRow* row : rows)
        add(caseAndLibrary(comparison, *row->after), row->ratio,
            fmt::format(": {}, was {}", formatMilliseconds(row->after->milliseconds()),
                        formatMilliseconds(row->before->milliseconds())));
    for (const ComparedLibrary& library : comparison.libraries) {
        if (library.cases > 1)
            add("Geometric mean, " + library.name, library.geometricMean, " over " + countOfCases(library.cases));
    }
    Chart chart = builder.finish();
    if (timed > 0)
        chart.series.push_back(limits);
    chart.subtitle =
        fmt::format("{} against {}{}", comparison.after->originName(), comparison.before->originName(),
                    timed > mostCases ? fmt::format("; the {} clearest changes of {}", mostCases, timed) : "");
    return chart;
}

nlohmann::ordered_json comparisonJson(const RunComparison& comparison) {
    using Object = nlohmann::ordered_json;
    const auto runJson = [](const BenchResults& run) {
        return Object{{"file", run.origin},
                      {"preset", nameOf(run.preset)},
                      {"started", run.started},
                      {"complete", run.isComplete()}};
    };
    Object json{{"verdict", nameOf(comparison.verdict)},
                {"regression", comparison.isRegression()},
                {"summary", verdictSentence(comparison)},
                {"findings", comparisonFindings(comparison)},
                {"setup_changes", changesOfSetup(comparison)},
                {"old", runJson(*comparison.before)},
                {"new", runJson(*comparison.after)},
                {"libraries", Object::array()},
                {"rows", Object::array()}};
    for (const ComparedLibrary& library : comparison.libraries)
        json["libraries"].push_back({{"backend", nameOf(library.first->backend)},
                                     {"twiddles", nameOf(library.first->twiddles)},
                                     {"device", library.first->device},
                                     {"compared", library.cases},
                                     {"geometric_mean", library.geometricMean.value},
                                     {"noise", library.geometricMean.noise},
                                     {"change", nameOf(library.geometricMean.change())}});
    for (const ComparedRow& row : comparison.rows)
        json["rows"].push_back({{"case", row.latest().label},
                                {"backend", nameOf(row.latest().backend)},
                                {"twiddles", nameOf(row.latest().twiddles)},
                                {"change", nameOf(row.change)},
                                {"ratio", row.ratio.value},
                                {"noise", row.ratio.noise},
                                {"less_accurate", row.isLessAccurate},
                                {"old", comparedSideJson(row.before)},
                                {"new", comparedSideJson(row.after)}});
    return json;
}

} // namespace fftx
