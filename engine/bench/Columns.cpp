#include "bench/Columns.h"

#include "core/Text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace fftx {
namespace {

BenchColumn numberColumn(std::string title, std::string help, ColumnUse use, double (*value)(const BenchRow&),
                         std::string (*format)(double)) {
    const auto text = [=](const BenchRow& row) { return std::isnan(value(row)) ? "" : format(value(row)); };
    return {std::move(title), std::move(help), use, text, value, 7};
}

std::string significantText(double value) {
    if (value < 0.1)
        return fmt::format("{:.{}g}", value, value < 0.01 ? 1 : 2);
    return value >= 99.95 ? fmt::format("{:.0f}", value) : fmt::format("{:#.3g}", value);
}
std::string speedUpText(double value) {
    return significantText(value) + "×";
}
std::string errorText(double value) {
    return std::isinf(value) ? "NaN" : fmt::format("{:.1e}", value);
}

/// A measured NaN is the worst error, and not a missing one.
double errorValue(const BenchRow& row, double ErrorReport::*member) {
    return !row.error ? NAN : std::isnan(*row.error.*member) ? INFINITY : *row.error.*member;
}

double phaseValue(const BenchRow& row, Duration TimingReport::*phase) {
    return row.timing && (*row.timing.*phase).runs > 0 ? (*row.timing.*phase).medianMs : NAN;
}

std::string noteOn(const BenchRow& row) {
    if (!row.reason.empty() || !row.route)
        return row.reason;
    std::vector<std::string> parts;
    if (row.backend == Backend::Auto)
        parts.push_back(displayName(row.route->backend) + (row.route->tuning.empty() ? "" : ", " + row.route->tuning));
    if (row.route->route != Route::Native)
        parts.push_back(nameOf(row.route->route) + " route");
    if (row.isStaged)
        parts.emplace_back("staged through the host");
    if (row.error && row.error->checkedTransforms < row.error->totalTransforms)
        parts.push_back(fmt::format("error of the first {} transforms", row.error->checkedTransforms));
    return fmt::format("{}", fmt::join(parts, "; "));
}

} // namespace

const std::vector<BenchColumn>& benchColumns() {
    using enum ColumnUse;
    using Row = const BenchRow&;
    static const std::vector<BenchColumn> columns{
        {"Case", "The transform. \"8 of 64x64\" is a batch of eight.", Always, [](Row row) { return row.label; }},
        {"Library", "The back end that was asked for.", Always, [](Row row) { return row.backendName(); }},
        {"Status",
         "Only rows that are ok count in advice and in charts of time.",
         Always,
         [](Row row) { return nameOf(row.status); },
         {},
         11},
        numberColumn(
            "Time", "The median time of the transform alone, on data that is already on the device.", Always,
            [](Row row) { return row.milliseconds(); }, formatMilliseconds),
        numberColumn(
            "GFLOPS", "5 N log2 N times the batch over the time; half that for real data.", Always,
            [](Row row) { return row.timing ? row.timing->gflops : NAN; }, significantText),
        numberColumn(
            "Error", "Relative L2 error against FFTW one precision higher.", Always,
            [](Row row) { return errorValue(row, &ErrorReport::relativeL2); }, errorText),
        numberColumn(
            "Largest", "The largest absolute error of any value.", Always,
            [](Row row) { return errorValue(row, &ErrorReport::maxAbs); }, errorText),
        numberColumn(
            "vs FFTW", "FFTW's time over this one: above 1, the device wins.", Fftw,
            [](Row row) { return row.speedUpOverFftw(false); }, speedUpText),
        numberColumn(
            "+ transfers", "The same, with upload and download added to the device's time.", Fftw,
            [](Row row) { return row.speedUpOverFftw(true); }, speedUpText),
        numberColumn(
            "Spread", "The interquartile range of the time.", Detail,
            [](Row row) { return row.timing ? row.timing->transform.spreadMs : NAN; }, formatMilliseconds),
        numberColumn(
            "Plan", "Planning and compiling, once, with whatever the driver had cached.", Detail,
            [](Row row) { return row.timing ? row.timing->planMs : NAN; }, formatMilliseconds),
        numberColumn(
            "Upload", "From the host to the device.", Detail,
            [](Row row) { return phaseValue(row, &TimingReport::upload); }, formatMilliseconds),
        numberColumn(
            "Download", "From the device to the host.", Detail,
            [](Row row) { return phaseValue(row, &TimingReport::download); }, formatMilliseconds),
        numberColumn(
            "Copy", "A copy of the input on the device: the least that one pass over memory can take.", Ceiling,
            [](Row row) { return phaseValue(row, &TimingReport::copy); }, formatMilliseconds),
        {"Device", "Where it ran.", SeveralDevices, [](Row row) { return row.device; }},
        {"Note", "Why it has no result, or how it ran.", Always, noteOn},
    };
    return columns;
}

} // namespace fftx
