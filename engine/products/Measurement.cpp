#include "products/Measurement.h"

#include "analysis/Units.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Sampling.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "products/ChannelUnits.h"
#include "products/Decibels.h"
#include "signal/Windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace fftx {
namespace {

struct WindowSums {
    double weights = 0;
    double squares = 0;
};

WindowSums meansOfWindow(const WindowSpec& window, Index length) {
    WindowSums sums;
    for (double weight : windowWeights(window, length)) {
        sums.weights += weight;
        sums.squares += weight * weight;
    }
    return {sums.weights / static_cast<double>(length), sums.squares / static_cast<double>(length)};
}

/// The means of a long window settle as 1 / length², so those of two short ones give them to rounding.
WindowSums meansOfLongWindow(const WindowSpec& window, Index length) {
    const Index probe = windowParameter(window.kind) ? 8192 : 64;
    if (length <= 2 * probe)
        return meansOfWindow(window, length);
    const WindowSums coarse = meansOfWindow(window, probe / 2);
    const WindowSums fine = meansOfWindow(window, probe);
    if (std::abs(fine.weights - coarse.weights) > 1e-6 * fine.weights) // Its taper falls between the samples.
        return meansOfWindow(window, length);
    const double onward = (1 - std::pow(static_cast<double>(probe) / static_cast<double>(length), 2)) / 3;
    return {fine.weights + onward * (fine.weights - coarse.weights),
            fine.squares + onward * (fine.squares - coarse.squares)};
}

/// Quick enough for each movement of the cursor.
WindowSums windowSums(const WindowSpec& window, Index length) {
    thread_local std::vector<std::tuple<WindowSpec, Index, WindowSums>> latest;
    const auto points = static_cast<double>(length);
    if (window.kind == WindowKind::None)
        return {points, points};
    for (const auto& [knownWindow, knownLength, sums] : latest) {
        if (knownWindow == window && knownLength == length)
            return sums;
    }
    if (std::ssize(latest) > maxRank)
        latest.erase(latest.begin());
    const WindowSums means = meansOfLongWindow(window, length);
    return std::get<2>(latest.emplace_back(window, length, WindowSums{means.weights * points, means.squares * points}));
}

/// Calls `visit` with the first bin of each channel, and which of its segments are empty.
template <class Visit>
void forEachSignalWithGaps(const Result& result, const Visit& visit) {
    if (!hasEmptySegments(result))
        return;
    const Array& marks = result.job.data.sampling->emptySegments;
    const int axis = result.resolved.segmentAxis;
    Shape signals = marks.shape();
    std::vector<bool> areEmpty(std::exchange(signals[axis], 1));
    Shape signal(signals.size());
    do {
        for (Shape mark = signal; mark[axis] < std::ssize(areEmpty); ++mark[axis])
            areEmpty[mark[axis]] = marks.at<std::uint8_t>(mark) != 0;
        visit(signal, areEmpty);
    } while (advance(signal, signals));
}

} // namespace

Array samplesBehind(const ResolvedJob& job, const Array& output) {
    TransformSpec inverse{output.shape(), job.spec.axes, job.spec.kind == Kind::R2C ? Kind::C2R : Kind::C2C,
                          Direction::Inverse, Precision::Double};
    std::vector<Slice> samples(output.rank());
    Shape unroll(output.rank());
    for (const int axis : inverse.axes) {
        inverse.shape[axis] = job.spec.shape[axis];
        samples[axis].stop = job.source.shape()[axis];
        unroll[axis] = (job.source.shape()[axis] - job.roll[axis]) % job.source.shape()[axis];
    }
    return rolled(Transform(inverse, {.backend = Backend::Fftw}).run(output).sliced(samples), unroll);
}

double twoSidedGain(const Result& result, Scale scale, const WindowSpec& window) {
    if (scale == Scale::Raw)
        return 1;
    const ResolvedJob& job = result.resolved;
    auto divisor = static_cast<double>(normScale(job.spec));
    for (int axis : job.spec.axes) {
        const WindowSums sums = windowSums(window, job.source.shape()[axis]);
        divisor *= isDensityScale(scale) ? std::sqrt(sums.squares / std::abs(job.inputAxes[axis].step)) : sums.weights;
    }
    return 1 / divisor;
}

/// A sinusoid's amplitude is split between two bins, and so is its power.
double foldGainOf(const LevelOptions& options) {
    if (!options.oneSided || options.scale == Scale::Raw)
        return 1;
    return options.scale == Scale::Amplitude ? 2 : std::numbers::sqrt2;
}

bool showsOneSide(const TransformSpec& spec) {
    return halvedAxis(spec) >= 0 &&
           std::ranges::count_if(spec.axes, [&](int axis) { return spec.shape[axis] > 1; }) <= 1;
}

LevelRule levelRule(const Result& result, const LevelOptions& options) {
    const TransformSpec& spec = result.resolved.spec;
    LevelRule rule{.gain = twoSidedGain(result, options.scale, result.job.prepare.window),
                   .squared = isPowerScale(options.scale),
                   .averagedAxis = options.averaged ? result.resolved.segmentAxis : -1,
                   .average = options.average};
    if (spec.kind == Kind::R2C) {
        rule.foldedAxis = halvedAxis(spec);
        rule.fullLength = spec.shape[rule.foldedAxis];
        rule.foldGain = foldGainOf(options);
    }
    return rule;
}

bool hasEmptySegments(const Result& result) {
    return result.job.data.sampling && !result.job.data.sampling->emptySegments.isNull();
}

Index averagedSegments(const Result& result) {
    if (result.fold)
        return std::ranges::min(result.fold->segments);
    const int axis = result.resolved.segmentAxis;
    Index fewest = axis < 0 ? 1 : result.resolved.spec.shape[axis];
    forEachSignalWithGaps(result, [&](const Shape&, const std::vector<bool>& areEmpty) {
        fewest = std::min(fewest, std::count(areEmpty.begin(), areEmpty.end(), false));
    });
    return fewest;
}

std::string describeAverage(const Result& result, Average average) {
    return fmt::format("{} of {} segments", average == Average::Max ? "maximum" : "mean", averagedSegments(result));
}

Array withoutEmptySegments(const Result& result, const Array& bins, bool forAverage, Average average) {
    Array output = hasEmptySegments(result) ? bins.copy(DType::Complex128) : bins;
    const int axis = result.resolved.segmentAxis;
    forEachSignalWithGaps(result, [&](Shape bin, const std::vector<bool>& areEmpty) {
        const auto kept = static_cast<double>(std::count(areEmpty.begin(), areEmpty.end(), false));
        const double gain =
            forAverage && average == Average::Mean ? std::sqrt(static_cast<double>(areEmpty.size()) / kept) : 1;
        for (; bin[axis] < std::ssize(areEmpty); ++bin[axis]) {
            for (bin[axis + 1] = 0; bin[axis + 1] < output.shape()[axis + 1]; ++bin[axis + 1])
                output.at<std::complex<double>>(bin) *= !areEmpty[bin[axis]] ? gain : forAverage ? 0 : NAN;
        }
    });
    return output;
}

Array binsToMeasure(const Result& result, const LevelOptions& options) {
    if (!result.fold)
        return withoutEmptySegments(result, result.output, options.averaged, options.average);
    if (!options.averaged && result.fold->spectrogram.isNull())
        throw Error(ErrorCode::Usage, "Only the average of these segments was kept.");
    return options.averaged ? result.fold->bins(options.average).levels : result.fold->spectrogram;
}

Array measuredLevels(const Result& result, const LevelOptions& options) {
    return computeLevels(binsToMeasure(result, options), levelRule(result, options));
}

std::string levelName(Scale scale) {
    constexpr auto names = nameList("Magnitude", "Amplitude", "RMS amplitude", "Power", "PSD", "ASD", "Cross-spectrum",
                                    "Gain", "Coherence");
    return std::string(names.at(static_cast<std::size_t>(scale)));
}

std::string levelNoun(Scale scale) {
    constexpr auto nouns = nameList("magnitude", "amplitude", "RMS amplitude", "power", "PSD", "ASD", "cross-spectrum",
                                    "gain", "coherence");
    return std::string(nouns.at(static_cast<std::size_t>(scale)));
}

std::string densitySuffix(const Result& result, bool isOfAmplitude) {
    std::map<std::string, int> counts;
    for (int axis : result.resolved.spec.axes)
        ++counts[result.resolved.outputAxes[axis].unit];
    std::string suffix;
    for (const auto& [unit, axes] : counts) {
        const bool hasRoot = isOfAmplitude && axes % 2 != 0;
        const int count = isOfAmplitude && !hasRoot ? axes / 2 : axes;
        const std::string root = hasRoot ? "√" : "";
        if (unit.starts_with("1/"))
            suffix += fmt::format("·{}{}", root, unit.substr(2));
        else
            suffix += fmt::format("/{}{}", root, unit.find('/') == std::string::npos ? unit : "(" + unit + ")");
        suffix += count == 1 ? "" : count == 2 ? "²" : count == 3 ? "³" : "^" + std::to_string(count);
    }
    return suffix;
}

std::string levelUnit(const Result& result, Scale scale, const std::optional<std::string>& dataUnit) {
    const std::vector<std::string> units = dataUnit ? std::vector{*dataUnit} : channelUnitsOf(result);
    if (units.size() > 1)
        return {};
    const std::string& unit = units.front();
    if (!isDensityScale(scale))
        return scale == Scale::Raw ? "" : scale == Scale::Power ? squaredUnit(unit) : unit;
    const std::string suffix = densitySuffix(result, scale == Scale::Asd);
    const std::string_view times = "·";
    if (unit.empty())
        return suffix.starts_with(times) ? suffix.substr(times.size()) : "1" + suffix;
    if (scale != Scale::Asd)
        return squaredUnit(unit) + suffix;
    return (unit.find('/') == std::string::npos ? unit : "(" + unit + ")") + suffix;
}

std::string decibelUnit(const Result& result, Scale scale, const std::optional<std::string>& dataUnit) {
    const std::string unit = levelUnit(result, scale, dataUnit);
    return scale == Scale::Amplitude && unit == "FS" ? "dBFS" : decibelsRelativeTo(unit);
}

double levelInDecibels(double level, Scale scale) {
    return (isPowerScale(scale) ? 10 : 20) * std::log10(level);
}

double resolutionBandwidth(const Result& result, int axis) {
    const Index samples = result.resolved.source.shape()[axis];
    // Counted in bins, the bandwidth has settled long before this length.
    const Index length = std::min<Index>(samples, 4096);
    const WindowSums sums = windowSums(result.job.prepare.window, length);
    const double bins = static_cast<double>(length) * sums.squares / (sums.weights * sums.weights);
    return bins / (static_cast<double>(samples) * std::abs(result.resolved.inputAxes[axis].step));
}

double roundOffShare(const Result& result) {
    const DType source = result.resolved.source.dtype();
    if (result.resolved.spec.precision == Precision::Single ||
        (isFloating(source) && precisionOf(source) == Precision::Single))
        return 2 * std::numeric_limits<float>::epsilon();
    if (!isFloating(source)) // Counts bring no rounding of their own.
        return 2 * std::numeric_limits<double>::epsilon();
    // A sine in double carries the rounding of its argument, which grows with the number of cycles. There is room to
    // allow for that, since no measurement has this range.
    return 1e4 * std::numeric_limits<double>::epsilon();
}

std::vector<int> frequencyAxes(const Result& result) {
    std::vector<int> axes = result.resolved.spec.axes;
    std::ranges::sort(axes);
    return axes;
}

int channelAxisOf(const Result& result) {
    const int axis = result.job.data.channelAxis;
    const int segmentAxis = result.resolved.segmentAxis;
    return segmentAxis >= 0 && axis >= segmentAxis ? axis + 1 : axis;
}

std::string positionLabel(const Axis& axis, Index position) {
    return position < std::ssize(axis.labels) ? axis.labels[position] : std::to_string(position);
}

Result withCentreFrequency(Result result, std::optional<double> centre) {
    if (centre && result.resolved.spec.direction == Direction::Forward)
        result.resolved.outputAxes[frequencyAxes(result).back()].origin = *centre;
    return result;
}

} // namespace fftx
