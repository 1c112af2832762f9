#include "bench/RunComparison.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fftx {
namespace {

/// A spread is taken within milliseconds. Clocks, temperature and the place in memory differ more from run to run.
constexpr double driftBetweenRuns = 1.1;
constexpr double spreadsOfNoise = 1.5;
/// Load and heat slow all cases together, so a mean is steadier than one case only up to a point.
constexpr double mostIndependentCases = 4;

double relativeSpreadOf(const BenchRow& row) {
    const double share = row.timing->transform.spreadMs / row.milliseconds();
    return share > 0 ? share : 0;
}

BenchChange changeOfStatus(const RowPair& pair) {
    using enum BenchChange;
    if (!pair.before || !pair.after)
        return pair.before ? OnlyOld : OnlyNew;
    if (pair.before->status == BenchStatus::Skipped || pair.after->status == BenchStatus::Skipped)
        return NotTimed;
    if (pair.before->isOk())
        return pair.after->isOk() ? Same : Broken;
    return pair.after->isOk() ? Mended : NotTimed;
}

/// The tiny errors of short transforms vary by more than that.
bool hasLostAccuracy(const RowPair& pair) {
    const ErrorReport& error = *pair.after->error;
    return error.relativeL2 > 2 * pair.before->error->relativeL2 && error.relativeL2 > error.limit / 20;
}

bool ranOnProcessor(const BenchResults& results, const BenchRow& row) {
    const DeviceInfo* const device = results.deviceOf(row);
    return row.backend == Backend::Fftw || (device && device->type == DeviceType::Cpu);
}

/// While other work shares its core, a case runs steadily but slower, so its spread hides that. It shows as scatter
/// among the ratios of the cases. Returns the logarithm of the factor to allow.
double logNoiseOfSharedCores(const std::vector<ComparedRow*>& rows) {
    const double most = std::log(1.6);
    constexpr double scattersOfNoise = 14;
    if (rows.size() == 1)
        return most;
    std::vector<double> logs(rows.size());
    std::ranges::transform(rows, logs.begin(), [](const RowPair* row) {
        return std::log(row->after->milliseconds() / row->before->milliseconds());
    });
    std::ranges::sort(logs);
    const double median = logs[(logs.size() - 1) / 2];
    std::ranges::transform(logs, logs.begin(), [=](double value) { return std::abs(value - median); });
    std::ranges::sort(logs);
    // The steadier half decides, or a slowdown of some cases would pass for scatter and excuse itself.
    return std::min(scattersOfNoise * logs[std::max<std::size_t>(1, (logs.size() - 1) / 2)], most);
}

/// Sets the ratios of one library's rows, and returns their geometric mean.
TimeRatio compareTimes(const std::vector<ComparedRow*>& rows, bool isOnProcessor) {
    // A spread of a few samples may be small by luck, so each counts as at least the usual one of its run.
    const auto usualSpread = [&](const BenchRow* RowPair::*side) {
        std::vector<double> spreads(rows.size());
        std::ranges::transform(rows, spreads.begin(),
                               [&](const RowPair* row) { return relativeSpreadOf(*(row->*side)); });
        std::ranges::sort(spreads);
        return spreads[(spreads.size() - 1) / 2];
    };
    const double usualBefore = usualSpread(&RowPair::before);
    const double usualAfter = usualSpread(&RowPair::after);
    const double logSharing = isOnProcessor ? logNoiseOfSharedCores(rows) : 0;
    double logRatios = 0;
    double logNoises = 0;
    for (ComparedRow* row : rows) {
        const double logNoise =
            logSharing + spreadsOfNoise * std::log1p(std::max(relativeSpreadOf(*row->before), usualBefore) +
                                                     std::max(relativeSpreadOf(*row->after), usualAfter));
        row->ratio = {row->after->milliseconds() / row->before->milliseconds(), driftBetweenRuns * std::exp(logNoise)};
        row->change = row->ratio.change();
        row->isLessAccurate = hasLostAccuracy(*row);
        logRatios += std::log(row->ratio.value);
        logNoises += logNoise;
    }
    const auto count = double(rows.size());
    return {std::exp(logRatios / count),
            driftBetweenRuns * std::exp(logNoises / count / std::sqrt(std::min(count, mostIndependentCases)))};
}

} // namespace

Index RunComparison::count(BenchChange change) const {
    return std::ranges::count(rows, change, &ComparedRow::change);
}

std::string RunComparison::libraryName(const BenchRow& row) const {
    const bool isNamed = namesDevices && row.backend != Backend::Fftw && !row.device.empty();
    return row.backendName() + (isNamed ? " on " + row.device : "");
}

RunComparison compareRuns(const BenchResults& before, const BenchResults& after) {
    RunComparison comparison{.before = &before,
                             .after = &after,
                             .namesDevices = spanSeveralDevices(before.rows) || spanSeveralDevices(after.rows)};
    for (const RowPair& pair : matchRows(before, after))
        comparison.rows.push_back({pair, changeOfStatus(pair)});

    std::map<std::string, std::vector<ComparedRow*>> timed;
    for (ComparedRow& row : comparison.rows) {
        if (row.change != BenchChange::Same)
            continue;
        const std::string name = comparison.libraryName(*row.after);
        if (!timed.contains(name))
            comparison.libraries.push_back({name, row.after});
        timed[name].push_back(&row);
    }
    for (ComparedLibrary& library : comparison.libraries) {
        library.cases = std::ssize(timed[library.name]);
        library.geometricMean = compareTimes(timed[library.name], ranOnProcessor(after, *library.first));
        comparison.verdict = std::min(comparison.verdict, library.geometricMean.change());
    }
    for (const ComparedRow& row : comparison.rows) {
        if (row.change < BenchChange::Same)
            comparison.verdict = std::min(comparison.verdict, row.change);
    }
    return comparison;
}

} // namespace fftx
