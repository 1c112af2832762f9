#include "bench/Advice.h"

#include "core/Lengths.h"
#include "core/Spec.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

using RowList = std::vector<const BenchRow*>;
using Sentences = std::vector<std::string>;

RowList passedRows(const Contender& contender) {
    RowList rows = contender.rows;
    std::erase_if(rows, [](const BenchRow* row) { return !row->isOk(); });
    return rows;
}

RowList comparableRows(const Contender& contender) {
    RowList rows = contender.rows;
    std::erase_if(rows, [](const BenchRow* row) { return !row->countsInRatios(); });
    return rows;
}

bool isQuicker(const BenchRow* first, const BenchRow* second) {
    return first->milliseconds() < second->milliseconds();
}

std::string timesText(double ratio) {
    return fmt::format("{:.{}f} times", ratio, ratio < 10 ? 2 : 0);
}

void adviseOnOvertaking(Sentences& advice, const std::string& subject, RowList rows,
                        const std::function<std::string(const BenchRow&)>& place) {
    std::erase_if(rows, [](const BenchRow* row) { return !row->fftw || !row->countsInRatios(); });
    if (rows.empty())
        return;
    const auto verdict = [&](bool withTransfers) -> std::string {
        const BenchRow* row = overtakingRow(rows, withTransfers);
        if (row == nullptr)
            return "is behind FFTW even at " + place(*rows.back());
        return row == rows.front() ? "is ahead of FFTW already at " + place(*row) : "overtakes FFTW at " + place(*row);
    };
    advice.push_back(verdict(false) == verdict(true)
                         ? fmt::format("{} {}, with or without transfers.", subject, verdict(false))
                         : fmt::format("{} {}. With transfers, it {}.", subject, verdict(false), verdict(true)));
}

void adviseOnSizes(Sentences& advice, const Contender& contender, Index ownLength) {
    RowList rows = passedRows(contender);
    if (const BenchRow* best = fastestAtOrAbove(contender, ownLength)) {
        const auto own = std::ranges::find(rows, ownLength, &BenchRow::length);
        std::string text = fmt::format("{}: the fastest size at or above {} is {}, at {}", contender.name, ownLength,
                                       best->length == ownLength ? "that one" : std::to_string(best->length),
                                       formatMilliseconds(best->milliseconds()));
        if (own != rows.end() && *own != best)
            text += fmt::format(", {} as fast", timesText((*own)->milliseconds() / best->milliseconds()));
        advice.push_back(text + ".");
    }
    // Awkward lengths would make the comparison jump back and forth.
    const auto isAwkward = [](const BenchRow* row) { return largestPrimeFactor(row->length) > 2; };
    if (std::ssize(rows) - std::ranges::count_if(rows, isAwkward) >= 3)
        std::erase_if(rows, isAwkward);
    adviseOnOvertaking(advice, contender.name, rows,
                       [](const BenchRow& row) { return fmt::format("N = {}", row.length); });
}

void adviseOnVolumes(Sentences& advice, const Contender& contender) {
    std::map<Kind, RowList> kinds;
    for (const BenchRow* row : passedRows(contender))
        kinds[row->spec.kind].push_back(row);
    for (auto& [kind, rows] : kinds) {
        std::ranges::sort(rows, {}, [](const BenchRow* row) { return elementCount(row->spec.shape); });
        adviseOnOvertaking(
            advice, fmt::format("For {}, {}", nameOf(kind), contender.name), rows,
            [](const BenchRow& row) { return fmt::format("{} of {}³", batchCount(row.spec), row.length); });
    }
}

void adviseOnLayouts(Sentences& advice, const Contender& contender) {
    std::map<std::tuple<Shape, Precision, Index>, RowList> alike;
    for (const BenchRow* row : passedRows(contender))
        alike[{row->spec.shape, row->spec.precision, -pointCount(row->spec)}].push_back(row);
    for (const auto& [key, rows] : alike) {
        const auto [best, worst] = std::minmax_element(rows.begin(), rows.end(), isQuicker);
        if (best != worst)
            advice.push_back(fmt::format("{}: {} is fastest, at {}; the slowest layout takes {} as long.",
                                         contender.name, (*best)->label, formatMilliseconds((*best)->milliseconds()),
                                         timesText((*worst)->milliseconds() / (*best)->milliseconds())));
    }
}

void adviseOnAccuracy(Sentences& advice, const Contender& contender) {
    std::map<Precision, double> largest;
    for (const BenchRow* row : contender.rows) {
        if (row->error && !(row->error->relativeL2 <= largest[row->spec.precision]))
            largest[row->spec.precision] = row->error->relativeL2;
    }
    Sentences parts;
    for (const auto& [precision, error] : largest)
        parts.push_back(fmt::format("{:.1e} in {}", error, nameOf(precision)));
    if (!parts.empty())
        advice.push_back(fmt::format("{}: the error reaches {}.", contender.name, fmt::join(parts, " and ")));
}

void adviseOnScaling(Sentences& advice, const Contender& contender) {
    const RowList rows = passedRows(contender);
    if (rows.size() < 2)
        return;
    // Short lengths show mostly the cost of a launch.
    const BenchRow& from = *rows[(rows.size() - 1) / 2];
    const BenchRow& to = *rows.back();
    const double exponent = std::log(to.milliseconds() / from.milliseconds()) /
                            std::log(static_cast<double>(to.length) / static_cast<double>(from.length));
    advice.push_back(fmt::format("{}: from N = {} to {}, the time grows as N to the power {:.1f}, and reaches {}.",
                                 contender.name, from.length, to.length, exponent,
                                 formatMilliseconds(to.milliseconds())));
}

void adviseOnCurrent(Sentences& advice, const std::vector<Contender>& contenders) {
    for (const bool withTransfers : {false, true}) {
        const BenchRow* best = nullptr;
        for (const Contender& contender : contenders) {
            const BenchRow& row = contender.first();
            if (row.isOk() && (best == nullptr || row.milliseconds(withTransfers) < best->milliseconds(withTransfers)))
                best = &row;
        }
        if (best != nullptr)
            advice.push_back(fmt::format("Fastest {}: {} on {}, at {}.",
                                         withTransfers ? "with transfers" : "on resident data", best->backendName(),
                                         best->device, formatMilliseconds(best->milliseconds(withTransfers))));
    }
}

void adviseOnPeers(Sentences& advice, const std::vector<Contender>& contenders) {
    const Contender* baseline = baselineAmong(contenders);
    if (baseline == nullptr)
        return;
    for (const SpeedRatio& ratio : speedRatios(contenders, *baseline))
        advice.push_back(fmt::format("{} against {}: geometric mean {:.3f}, worst {:.3f} ({}), over {} of {} cases.",
                                     ratio.contender.name, baseline->name, ratio.geometricMean, ratio.worst,
                                     ratio.worstLabel, ratio.compared, ratio.possible));
}

} // namespace

const Contender* baselineAmong(const std::vector<Contender>& contenders) {
    const auto rank = [](const Contender& contender) {
        const Backend backend = contender.first().backend;
        return comparableRows(contender).empty() ? 0 : backend == Backend::CuFft ? 3 : backend == Backend::Fftw ? 2 : 1;
    };
    const auto best = std::ranges::max_element(contenders, {}, rank);
    return best != contenders.end() && rank(*best) > 0 ? &*best : nullptr;
}

std::vector<SpeedRatio> speedRatios(const std::vector<Contender>& contenders, const Contender& baseline) {
    std::vector<SpeedRatio> ratios;
    for (const Contender& contender : contenders) {
        SpeedRatio ratio{.contender = contender};
        double logSum = 0;
        for (const BenchRow* reference : comparableRows(baseline)) {
            ++ratio.possible;
            const BenchRow* row = contender.comparable(reference->label);
            if (row == nullptr)
                continue;
            const double speed = reference->milliseconds() / row->milliseconds();
            logSum += std::log(speed);
            if (++ratio.compared == 1 || speed < ratio.worst) {
                ratio.worst = speed;
                ratio.worstLabel = row->label;
            }
        }
        if (&contender != &baseline && ratio.compared > 0) {
            ratio.geometricMean = std::exp(logSum / ratio.compared);
            ratios.push_back(ratio);
        }
    }
    return ratios;
}

const BenchRow* overtakingRow(const std::vector<const BenchRow*>& rows, bool withTransfers) {
    const BenchRow* first = nullptr;
    for (auto row = rows.rbegin(); row != rows.rend() && (*row)->speedUpOverFftw(withTransfers) > 1; ++row)
        first = *row;
    return first;
}

const BenchRow* fastestAtOrAbove(const Contender& contender, Index length) {
    RowList rows = passedRows(contender);
    std::erase_if(rows, [&](const BenchRow* row) { return row->length < length; });
    return rows.empty() ? nullptr : *std::ranges::min_element(rows, isQuicker);
}

std::vector<std::string> adviceFor(const BenchResults& results) {
    const std::vector<Contender> contenders = contendersOf({&results, 1});
    Sentences advice;
    const auto unsteady = std::ranges::count_if(
        results.rows, [](const BenchRow& row) { return row.timing && row.timing->transform.isUnsteady(); });
    if (results.preset != Preset::Accuracy && 5 * unsteady > std::ssize(results.rows))
        advice.push_back(fmt::format("In {} of {} cases the spread is over a quarter of the time, so trust only large "
                                     "differences. Other work may be running on this computer.",
                                     unsteady, results.rows.size()));
    if (const auto staged = std::ranges::count(results.rows, true, &BenchRow::isStaged); staged > 0)
        advice.push_back(fmt::format("In {} of {} cases the data is staged through the host. They count in no ratio "
                                     "between libraries.",
                                     staged, results.rows.size()));
    for (const Contender& contender : contenders) {
        switch (results.preset) {
        case Preset::Sizes: adviseOnSizes(advice, contender, results.ownLength); break;
        case Preset::Batches:
            adviseOnOvertaking(advice, contender.name, passedRows(contender),
                               [](const BenchRow& row) { return fmt::format("a batch of {}", batchCount(row.spec)); });
            break;
        case Preset::Layouts: adviseOnLayouts(advice, contender); break;
        case Preset::Volumes: adviseOnVolumes(advice, contender); break;
        case Preset::Accuracy: adviseOnAccuracy(advice, contender); break;
        case Preset::Scaling: adviseOnScaling(advice, contender); break;
        case Preset::Current: adviseOnCurrent(advice, contenders); return advice;
        case Preset::Peers:
        case Preset::Random: adviseOnPeers(advice, contenders); return advice;
        }
    }
    return advice;
}

std::string provenanceOf(const BenchResults& results) {
    const auto isUsed = [&](const auto& test) { return std::ranges::any_of(results.rows, test); };
    Sentences lines;
    for (const DeviceInfo& device : results.inventory.devices) {
        if (isUsed([&](const BenchRow& row) { return results.deviceOf(row) == &device; }))
            lines.push_back(fmt::format("Device: {} ({}, driver {})", device.name, device.platform, device.driver));
    }
    lines.push_back(fmt::format("Host: {} ({})", results.inventory.processor, results.system));
    Sentences versions{"FFT Explorer " + results.programVersion};
    for (const BackendInfo& library : results.inventory.backends) {
        const auto ranIt = [&](const BenchRow& row) { return row.route && row.route->backend == library.backend; };
        if (library.backend == Backend::Fftw ||
            (library.backend != Backend::Direct && library.backend != Backend::Tiled && isUsed(ranIt)))
            versions.push_back(displayName(library.backend) + " " + library.version);
    }
    return fmt::format("{}\nVersions: {}", fmt::join(lines, "\n"), fmt::join(versions, ", "));
}

std::string statusTally(const BenchResults& results) {
    std::map<BenchStatus, int> counts;
    for (const BenchRow& row : results.rows)
        ++counts[row.status];
    Sentences parts;
    for (const auto& [status, count] : counts)
        parts.push_back(fmt::format("{} {}", count, nameOf(status)));
    if (!results.isComplete())
        parts.push_back(fmt::format("{} not run", results.plannedRows - std::ssize(results.rows)));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace fftx
