#include "bench/Charts.h"

#include "bench/Advice.h"
#include "bench/ChartBuilder.h"
#include "core/Lengths.h"
#include "core/Spec.h"
#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace fftx {
namespace {

using Contenders = std::vector<Contender>;

const ChartAxis timeAxis{"Time (ms)", true};

double lengthOf(const BenchRow& row) {
    return static_cast<double>(row.length);
}
double batchOf(const BenchRow& row) {
    return static_cast<double>(batchCount(row.spec));
}

std::vector<Chart> currentCharts(const Contenders& contenders) {
    ChartBuilder chart(contenders.front().first().label, timeAxis, {});
    forPassedRows(contenders, [&](const Contender& contender, int, const BenchRow& row) {
        const double place = chart.category(contender.name);
        chart.add(ChartBuilder::dots("Transform", 0, 0), row.milliseconds(), place, row);
        if (row.milliseconds(true) > row.milliseconds())
            chart.add(ChartBuilder::dots("With transfers", 1, 1), row.milliseconds(true), place, row);
    });
    return {chart.finish()};
}

/// Time with and without transfers, beside FFTW's.
Chart raceChart(const Contenders& contenders, const std::string& title, const std::string& axisTitle,
                const std::function<double(const BenchRow&)>& placeOf) {
    ChartBuilder chart(title, {axisTitle, true}, timeAxis);
    forPassedRows(contenders, [&](const Contender& contender, int index, const BenchRow& row) {
        chart.add({contender.name, {}, index, 0}, placeOf(row), row.milliseconds(), row);
        if (row.milliseconds(true) > row.milliseconds())
            chart.add({contender.name + " with transfers", {}, index, 1}, placeOf(row), row.milliseconds(true), row);
        chart.addFftw(contenders, contender, {"", {}, -1, 2}, placeOf(row), row);
    });
    return chart.withMeasuredTicks().finish();
}

std::vector<Chart> sizeCharts(const Contenders& contenders) {
    constexpr std::array<Index, 4> primeBounds{2, 5, 13, 127};
    constexpr auto primeNames = nameList("2", "3 or 5", "7 to 13", "17 to 127", "over 127");
    const auto isPowerOfTwo = [](const BenchRow& row) { return largestPrimeFactor(row.length) <= 2; };
    const auto own = static_cast<double>(contenders.front().results->ownLength);

    // Powers of two far from the other lengths would squeeze those into a corner.
    std::set<Index> powers;
    double low = own;
    double high = own;
    forPassedRows(contenders, [&](const Contender&, int, const BenchRow& row) {
        if (isPowerOfTwo(row)) {
            powers.insert(row.length);
        } else {
            low = std::min(low, lengthOf(row));
            high = std::max(high, lengthOf(row));
        }
    });
    ChartBuilder byPrime("Time by largest prime factor",
                         {.title = "Length N", .isLog = high > 10 * low, .rules = {{own, "yours"}}}, timeAxis);
    for (int group = 0; group < std::ssize(primeNames); ++group) {
        forPassedRows(contenders, [&](const Contender& contender, int index, const BenchRow& row) {
            const auto bound = std::ranges::lower_bound(primeBounds, largestPrimeFactor(row.length));
            const std::string name =
                (contenders.size() > 1 ? contender.name + ": " : "") + std::string(primeNames[group]);
            if (bound - primeBounds.begin() == group && lengthOf(row) >= 0.9 * low && lengthOf(row) <= 1.3 * high)
                byPrime.add(ChartBuilder::dots(name, group, index), lengthOf(row), row.milliseconds(), row);
        });
    }
    const bool isLadder = powers.size() >= 3;
    return {byPrime.finish(),
            raceChart(contenders, isLadder ? "Powers of two, beside FFTW" : "Beside FFTW", "Length N",
                      [&](const BenchRow& row) { return !isLadder || isPowerOfTwo(row) ? lengthOf(row) : NAN; })};
}

std::vector<Chart> layoutCharts(const Contenders& contenders) {
    std::map<std::string, ChartBuilder> builders;
    forPassedRows(contenders, [&](const Contender& contender, int, const BenchRow& row) {
        const std::string title =
            fmt::format("{} {}, {}", nameOf(row.spec.kind), formatShape(row.spec.shape), nameOf(row.spec.precision));
        ChartBuilder& chart = builders.try_emplace(title, title, timeAxis, ChartAxis{}).first->second;
        const bool isInPlace = row.placement == Placement::InPlace;
        const double place = chart.category(fmt::format("{}axes {}", contenders.size() > 1 ? contender.name + ": " : "",
                                                        fmt::join(row.spec.axes, ",")));
        const std::string name =
            fmt::format("{} to {}{}", nameOf(row.order), nameOf(row.outputOrder), isInPlace ? ", in place" : "");
        const int colour = 2 * static_cast<int>(row.order) + static_cast<int>(row.outputOrder);
        // A little apart, as equal times are common.
        chart.add(ChartBuilder::dots(name, colour, isInPlace ? 1 : 0), row.milliseconds(),
                  place + 0.16 * (colour - 1.5), row);
    });
    std::vector<Chart> charts;
    charts.reserve(builders.size());
    for (auto& [title, builder] : builders)
        charts.push_back(builder.finish());
    return charts;
}

std::vector<Chart> volumeCharts(const Contenders& contenders) {
    std::vector<Chart> charts;
    for (const Kind kind : {Kind::R2C, Kind::C2R, Kind::C2C}) {
        for (const bool byLength : {true, false}) {
            ChartBuilder chart(fmt::format("3D {}: time against {}", nameOf(kind), byLength ? "N" : "batch"),
                               {byLength ? "Side N" : "Batch", true}, timeAxis);
            std::map<double, int> colours;
            forPassedRows(contenders, [&](const Contender& contender, int index, const BenchRow& row) {
                if (row.spec.kind != kind)
                    return;
                const double place = byLength ? lengthOf(row) : batchOf(row);
                const double group = byLength ? batchOf(row) : lengthOf(row);
                const int colour = colours.try_emplace(group, static_cast<int>(colours.size())).first->second;
                const std::string suffix = fmt::format(", {} {}", byLength ? "batch" : "N =", group);
                chart.add({contender.name + suffix, {}, colour, 2 * index}, place, row.milliseconds(), row);
                chart.addFftw(contenders, contender, {suffix, {}, colour, 2 * index + 1}, place, row);
            });
            charts.push_back(chart.withMeasuredTicks().finish());
        }
    }
    return charts;
}

std::vector<Chart> accuracyCharts(const Contenders& contenders) {
    std::vector<Chart> charts;
    for (const Precision precision : {Precision::Single, Precision::Double}) {
        ChartBuilder chart(fmt::format("Error in {} precision", nameOf(precision)), {"Length N", true},
                           {"Relative L2 error", true});
        std::map<double, double> limits;
        for (int index = 0; index < std::ssize(contenders); ++index) {
            for (const BenchRow* row : contenders[index].rows) {
                if (!row->error || row->spec.precision != precision)
                    continue;
                chart.add({contenders[index].name, {}, index, index}, lengthOf(*row), row->error->relativeL2, *row);
                double& limit = limits.try_emplace(lengthOf(*row), row->error->limit).first->second;
                limit = std::min(limit, row->error->limit);
            }
        }
        for (const auto& [length, limit] : limits)
            chart.add(ChartBuilder::guide("Strictest limit", 1), {length, limit});
        charts.push_back(chart.withMeasuredTicks().finish());
    }
    return charts;
}

std::vector<Chart> scalingCharts(const Contenders& contenders) {
    ChartBuilder chart("The direct DFT and the FFT", {"Length N", true}, timeAxis);
    std::map<bool, const BenchRow*> longest;
    forPassedRows(contenders, [&](const Contender& contender, int index, const BenchRow& row) {
        chart.add({contender.name, {}, index, 0}, lengthOf(row), row.milliseconds(), row);
        const BenchRow*& known = longest[row.backend == Backend::Direct];
        known = known == nullptr || row.length > known->length ? &row : known;
    });
    // Each law is drawn through the longest measurement that should follow it, and back over a factor of 32.
    for (const auto& [isDirect, row] : longest) {
        const auto cost = [isSquare = isDirect](double n) { return n * (isSquare ? n : std::log2(n)); };
        for (Index n = row->length; n >= std::max<Index>(2, row->length / 32); n /= 2) {
            const auto length = static_cast<double>(n);
            chart.add(ChartBuilder::guide(isDirect ? "N²" : "N log N", isDirect ? 1 : 2),
                      {length, row->milliseconds() * cost(length) / cost(lengthOf(*row))});
        }
    }
    return {chart.withMeasuredTicks().finish()};
}

std::vector<Chart> peerCharts(const Contenders& contenders) {
    const Contender* baseline = baselineAmong(contenders);
    if (baseline == nullptr)
        return {};
    ChartBuilder speeds("Speed against " + baseline->name,
                        {.title = "Times as fast", .isLog = true, .rules = {{1, baseline->name}}}, {});
    ChartBuilder times("Time", timeAxis, {});
    std::map<std::string, double> copies;
    forPassedRows(contenders, [&](const Contender& contender, int index, const BenchRow& row) {
        const ChartSeries series = ChartBuilder::dots(contender.name, index, index);
        times.add(series, row.milliseconds(), times.category(row.label), row);
        const BenchRow* reference = baseline->comparable(row.label);
        if (reference != nullptr && row.countsInRatios() && &contender != baseline)
            speeds.add(series, reference->milliseconds() / row.milliseconds(), speeds.category(row.label), row);
        if (const double copy = row.timing->copy.medianMs; copy > 0 && row.backend != Backend::Fftw)
            copies[row.label] = std::min(copy, copies.try_emplace(row.label, copy).first->second);
    });
    const ChartSeries ceiling = ChartBuilder::dots("Copy of the input", -1, ChartSeries::barPattern);
    for (const auto& [label, copy] : copies) {
        const std::string note = label + "\nA copy of the input takes " + formatMilliseconds(copy);
        times.add(ceiling, {copy, times.category(label), note});
        if (const BenchRow* reference = baseline->comparable(label))
            speeds.add(ceiling, {reference->milliseconds() / copy, speeds.category(label), note});
    }
    const std::string meanLabel = "Geometric mean";
    for (const SpeedRatio& ratio : speedRatios(contenders, *baseline))
        speeds.add({ratio.contender.name}, {ratio.geometricMean, speeds.category(meanLabel),
                                            fmt::format("{}: {:.3f} over {} cases", ratio.contender.name,
                                                        ratio.geometricMean, ratio.compared)});
    return {speeds.finish(), times.finish()};
}

std::vector<Chart> chartsOfPreset(Preset preset, const Contenders& contenders) {
    switch (preset) {
    case Preset::Current: break;
    case Preset::Sizes: return sizeCharts(contenders);
    case Preset::Batches: return {raceChart(contenders, "Time against batch", "Batch", batchOf)};
    case Preset::Layouts: return layoutCharts(contenders);
    case Preset::Volumes: return volumeCharts(contenders);
    case Preset::Accuracy: return accuracyCharts(contenders);
    case Preset::Scaling: return scalingCharts(contenders);
    case Preset::Peers:
    case Preset::Random: return peerCharts(contenders);
    }
    return currentCharts(contenders);
}

std::string hardwareLine(const Contenders& contenders) {
    std::vector<std::string> devices;
    for (const bool isHost : {false, true}) {
        for (const Contender& contender : contenders) {
            const BenchRow& row = contender.first();
            const std::string name = isHost                   ? "FFTW on " + contender.results->inventory.processor
                                     : contenders.size() == 1 ? contender.name + " on " + row.device
                                                              : row.device;
            const bool isUsed = row.backend == Backend::Fftw ? isHost : !isHost || row.fftw.has_value();
            if (isUsed && !name.empty() && std::ranges::count(devices, name) == 0)
                devices.push_back(name);
        }
    }
    return fmt::format("{}", fmt::join(devices, "; "));
}

} // namespace

std::vector<Chart> benchCharts(std::span<const BenchResults> runs) {
    const Contenders contenders = contendersOf(runs);
    if (contenders.empty())
        return {};
    std::vector<Chart> charts = chartsOfPreset(runs.front().preset, contenders);
    std::erase_if(charts, [](const Chart& chart) { return chart.series.empty(); });
    for (Chart& chart : charts)
        chart.subtitle = hardwareLine(contenders);
    return charts;
}

} // namespace fftx
