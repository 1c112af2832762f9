#include "products/PeakMeasurement.h"

#include "analysis/Levels.h"
#include "analysis/NoiseFloor.h"
#include "analysis/PeakWindow.h"
#include "analysis/Peaks.h"
#include "analysis/Units.h"
#include "compute/host/HostCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "jobs/Counts.h"
#include "jobs/Preparation.h"
#include "products/ClearPeaks.h"
#include "products/HalfBinSpectra.h"
#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>

namespace fftx {
namespace {

/// The batch axes, then that of the segments, then the transformed ones with a halved one last.
std::vector<int> axesForPeaks(const ResolvedJob& job) {
    std::vector<int> order;
    for (int axis = 0; axis < std::ssize(job.spec.shape); ++axis) {
        if (axis != job.segmentAxis && !isTransformed(job.spec, axis))
            order.push_back(axis);
    }
    if (job.segmentAxis >= 0)
        order.push_back(job.segmentAxis);
    order.insert(order.end(), job.spec.axes.begin(), job.spec.axes.end());
    return order;
}

/// The output as it would be without padding or a roll, neither of which moves a tone.
Array unpaddedOutput(const ResolvedJob& job, const Array& output) {
    const auto isPlain = [&](int axis) {
        return job.roll[axis] == 0 && job.spec.shape[axis] == job.source.shape()[axis];
    };
    if (std::ranges::all_of(job.spec.axes, isPlain))
        return output;
    const Array input = samplesBehind(job, output);
    return Transform({input.shape(), job.spec.axes, job.spec.kind, Direction::Forward, Precision::Double},
                     {.backend = Backend::Fftw})
        .run(input);
}

std::vector<double> binsOfWindow(const WindowSpec& window, Index length) {
    if (window.kind == WindowKind::None || length < 2)
        return {1};
    // A sum of cosines has the same few bins at any length.
    const std::vector<double> weights =
        windowWeights(window, windowParameter(window.kind) ? length : std::min<Index>(length, 32));
    const Array values = Array::wrap(weights.data(), {std::ssize(weights)});
    const Array spectrum = Transform({.shape = values.shape(), .kind = Kind::R2C, .precision = Precision::Double},
                                     {.backend = Backend::Fftw})
                               .run(values);
    const std::span complexBins(spectrum.data<std::complex<double>>(), spectrum.size());
    std::vector<double> bins(complexBins.size());
    std::ranges::transform(complexBins, bins.begin(),
                           [&](std::complex<double> bin) { return bin.real() / complexBins[0].real(); });
    return bins;
}

Spectra spectraWithoutBins(const Result& result) {
    const ResolvedJob& job = result.resolved;
    const WindowSpec& window = result.job.prepare.window;
    Spectra spectra{.isReal = job.spec.kind == Kind::R2C};
    for (const int axis : job.spec.axes) {
        spectra.lengths.push_back(job.source.shape()[axis]);
        spectra.windows.push_back(window);
        spectra.windowBins.push_back(binsOfWindow(window, spectra.lengths.back()));
    }
    return spectra;
}

Spectra spectraForPeaks(const Result& result, const Array& output) {
    const ResolvedJob& job = result.resolved;
    Spectra spectra = spectraWithoutBins(result);
    const Array unpadded = unpaddedOutput(job, output);
    const Array bins = unpadded.viewed(permuted(unpadded.layout(), axesForPeaks(job))).copy(DType::Complex128);
    const Index segments = job.segmentAxis < 0 ? 1 : job.spec.shape[job.segmentAxis];
    const Index binCount = elementCount(spectra.storedShape());
    spectra.bins = bins.viewed(Layout::packed({bins.size() / (segments * binCount), segments, binCount}));
    const double gain = twoSidedGain(result, Scale::Amplitude, result.job.prepare.window);
    for (std::complex<double>& bin : std::span(spectra.binsOf(0, 0), bins.size()))
        bin *= gain;
    return spectra;
}

struct PeakSpectra {
    Spectra plain;
    /// Unset where findPeaks() can make them.
    std::optional<Spectra> searched;
};

PeakSpectra foldedSpectra(const Result& result, Average average, const std::vector<Slice>& part) {
    const FoldedBins& bins = result.fold->bins(average);
    Shape channels = bins.levels.shape();
    channels[result.resolved.spec.axes.front()] = 1;
    const Layout chosen = Layout::packed(channels).sliced(part);
    const auto spectraOf = [&](const Array& halfBins, const WindowSpec& window) {
        const Index length = halfBins.shape()[1];
        const Array levels = Array::uninitialized(DType::Float64, {elementCount(chosen.shape), length});
        const double gain = twoSidedGain(result, Scale::Amplitude, window);
        for (Index member = 0; member < levels.shape()[0]; ++member) {
            const double* row = &halfBins.at<double>({chosen.offsetOf(positionAt(chosen.shape, member)), 0});
            std::transform(row, row + length, &levels.at<double>({member, 0}),
                           [&](double level) { return level * gain; });
        }
        Spectra spectra = spectraWithoutBins(result);
        spectra.windows = {window};
        return withHalfBins(spectra, levels, average == Average::Max);
    };
    const WindowSpec& window = result.job.prepare.window;
    const bool hasOwnWindow = usesOwnPeakWindow(result) && result.job.prepare.segment >= shortestForPeakWindow;
    return {spectraOf(bins.plain, window), spectraOf(bins.searched, hasOwnWindow ? peakWindow : window)};
}

PeakSpectra peakSpectraOf(const Result& result, Average average, const Array& output, const std::vector<Slice>& part) {
    if (result.fold)
        return foldedSpectra(result, average, part);
    const Spectra plain = spectraForPeaks(result, output);
    if (average == Average::Mean || plain.segments() == 1)
        return {plain, std::nullopt};
    return {heldSpectra(plain), heldSpectra(spectraToSearch(plain, usesOwnPeakWindow(result)))};
}

/// An offset is exact, so it brings only the rounding of the arithmetic, and not that of a generator's sine.
double roundOffFloor(const Result& result, const Spectra& spectra) {
    const double share = roundOffShare(result);
    const double offset = largestMagnitude(spectra.bins.sliced({{}, {}, {0, 1}}));
    const double rest = spectra.binCount() > 1 ? largestMagnitude(spectra.bins.sliced({{}, {}, {1}})) : 0;
    const bool isSingle = share >= std::numeric_limits<float>::epsilon();
    return std::max(share * rest, (isSingle ? share : 2 * std::numeric_limits<double>::epsilon()) * offset);
}

/// A bin's own level, as measuredLevels() has it.
double levelOfBin(const Result& result, const Array& output, const Shape& bin, double gain, Average average) {
    std::vector<Slice> part(output.rank());
    for (int axis = 0; axis < output.rank(); ++axis)
        part[axis] = axis == result.resolved.segmentAxis ? Slice{} : Slice{bin[axis], bin[axis] + 1};
    return *computeLevels(output.sliced(part),
                          {.gain = gain, .averagedAxis = result.resolved.segmentAxis, .average = average})
                .data<double>();
}

/// The same transform of counts that were too large for their tones to survive the first; unset for other data.
std::optional<Result> onExactCounts(const Result& result) {
    if (result.fold)
        return std::nullopt;
    Job job = result.job;
    job.data.values = countsFromFirst(job);
    if (job.data.values.isSameView(result.job.data.values) || !result.resolved.spec.code.empty())
        return std::nullopt;
    Result exact{job, resolveJob(job)};
    const TransformSpec& spec = exact.resolved.spec;
    const Storage packed{spec.inputType(), Layout::packed(spec.inputShape())};
    exact.output = Transform(spec, {.backend = Backend::Fftw}).run(preparedOnHost(job.prepare, exact.resolved, packed));
    exact.resolved.outputAxes = result.resolved.outputAxes;
    return exact;
}

} // namespace

bool usesOwnPeakWindow(const Result& result) {
    return result.job.prepare.window == WindowSpec();
}

std::vector<MeasuredPeak> measuredPeaks(const Result& given, const LevelOptions& options, int count,
                                        const Shape& batch) {
    if (count <= 0 || (given.fold && given.fold->mean.searched.isNull()))
        return {};
    const Result result = onExactCounts(given).value_or(given);
    const ResolvedJob& job = result.resolved;
    std::vector<Slice> part(job.spec.shape.size());
    for (int axis = 0; axis < std::ssize(batch); ++axis) {
        if (batch[axis] >= 0 && axis != job.segmentAxis && !isTransformed(job.spec, axis))
            part[axis] = {batch[axis], batch[axis] + 1};
    }
    const Array whole = binsToMeasure(result, {.average = options.average});
    const Array output = whole.sliced(part);
    const PeakSpectra both = peakSpectraOf(result, options.average, output, part);
    const Spectra& spectra = both.plain;
    const PeakSearch search{count, roundOffFloor(result, spectra), usesOwnPeakWindow(result)};
    const double gain = twoSidedGain(result, options.scale, result.job.prepare.window);
    const double fromAmplitude = gain / twoSidedGain(result, Scale::Amplitude, result.job.prepare.window);
    Shape members = output.shape();
    for (int axis = 0; axis < output.rank(); ++axis)
        members[axis] = axis == job.segmentAxis || isTransformed(job.spec, axis) ? 1 : members[axis];

    std::vector<MeasuredPeak> peaks;
    for (const Peak& found : both.searched ? findPeaks(spectra, *both.searched, search) : findPeaks(spectra, search)) {
        MeasuredPeak peak{
            .bin = positionAt(members, found.member), .isTransient = found.isTransient, .hasTwin = found.hasTwin};
        for (int axis = 0; axis < output.rank(); ++axis)
            peak.bin[axis] += part[axis].start.value_or(0);
        for (const int axis : frequencyAxes(result)) {
            const auto i = std::ranges::find(job.spec.axes, axis) - job.spec.axes.begin();
            const Index length = job.spec.shape[axis];
            const double place = found.place[i] * static_cast<double>(length) / static_cast<double>(spectra.lengths[i]);
            peak.place.push_back(place);
            peak.frequency.push_back(job.outputAxes[axis].origin + place * job.outputAxes[axis].step);
            peak.bin[axis] = axis == halvedAxis(job.spec) ? std::min(std::llround(std::abs(place)), length / 2LL)
                                                          : (std::llround(place) + length) % length;
        }
        // The wider window would double the density of a broad peak, which the plain spectrum has right.
        const double level = isDensityScale(options.scale) && search.usesOwnWindow && !spectra.isOneRecord()
                                 ? std::min(found.level, continuousLevel(spectra, found))
                                 : found.level;
        const auto valueOf = [&](double root) {
            return std::pow(root * (found.hasTwin ? foldGainOf(options) : 1), isPowerScale(options.scale) ? 2 : 1);
        };
        peak.value = valueOf(level * fromAmplitude);
        peak.binValue = valueOf(levelOfBin(result, whole, peak.bin, gain, options.average));
        peaks.push_back(std::move(peak));
    }
    std::ranges::stable_sort(peaks, std::greater<>(), &MeasuredPeak::value);
    return peaks;
}

std::vector<MeasuredPeak> clearPeaks(const Result& given, Average average, std::vector<MeasuredPeak> peaks) {
    // The median of a shorter spectrum may be a peak's skirt.
    constexpr Index shortest = 256;
    const std::vector<int>& axes = given.resolved.spec.axes;
    Index length = 1;
    for (const int axis : axes)
        length *= given.resolved.source.shape()[axis];
    if (peaks.size() < 2 || axes.size() > 3 || length < shortest)
        return peaks;
    const Result result = onExactCounts(given).value_or(given);
    const Array whole = binsToMeasure(result, {.average = average});
    // Segments that overlap by more than half tell little more than those that overlap by half.
    const auto overlap = static_cast<double>(result.job.prepare.overlap.value_or(length / 2));
    const double fresh = std::min(1.0, 1.5 * (1 - overlap / static_cast<double>(length)));
    const double segments = 1 + fresh * static_cast<double>(std::max<Index>(averagedSegments(result) - 1, 0));

    std::map<Shape, NoiseFloor> floors;
    const auto isNoise = [&](const MeasuredPeak& peak) {
        Shape member = peak.bin;
        for (const int axis : axes)
            member[axis] = 0;
        if (!floors.contains(member)) {
            std::vector<Slice> part(member.size());
            for (int other = 0; other < std::ssize(member); ++other) {
                if (std::ranges::count(axes, other) == 0 && other != result.resolved.segmentAxis)
                    part[other] = {member[other], member[other] + 1};
            }
            const auto [plain, searched] = peakSpectraOf(result, average, whole.sliced(part), part);
            floors.emplace(
                member, NoiseFloor(searched ? *searched : spectraToSearch(plain, usesOwnPeakWindow(result)), segments));
        }
        // Peaks list their axes in ascending order, and the spectra in that of the transform.
        const std::vector<int> listed = frequencyAxes(result);
        std::vector<double> place;
        place.reserve(axes.size());
        for (const int axis : axes) {
            const auto padding =
                double(result.resolved.spec.shape[axis]) / double(result.resolved.source.shape()[axis]);
            place.push_back(peak.place[std::ranges::find(listed, axis) - listed.begin()] / padding);
        }
        return !peak.isTransient && !floors.at(member).isClearedAt(place);
    };
    peaks.erase(std::remove_if(peaks.begin() + 1, peaks.end(), isNoise), peaks.end());
    return peaks;
}

double peakFrequency(const MeasuredPeak& peak) {
    if (peak.frequency.size() == 1)
        return peak.frequency.front();
    double distance = 0;
    for (double frequency : peak.frequency)
        distance = std::hypot(distance, frequency);
    return distance;
}

namespace {

/// A sliver of a bin is the noise of the search, and would be given an absurd prefix.
double componentOf(const MeasuredPeak& peak, std::size_t i, const Axis& axis) {
    return std::abs(peak.frequency[i]) < 0.02 * axis.step ? 0 : peak.frequency[i];
}

} // namespace

std::optional<double> frequencyInLastUnit(const Result& result, const MeasuredPeak& peak) {
    const std::vector<int> axes = frequencyAxes(result);
    const std::vector<Axis>& calibrations = result.resolved.outputAxes;
    MeasuredPeak alike = peak;
    for (std::size_t i = 0; i < axes.size(); ++i) {
        if (calibrations[axes[i]].unit == calibrations[axes.back()].unit)
            continue;
        if (componentOf(peak, i, calibrations[axes[i]]) != 0)
            return std::nullopt;
        alike.frequency[i] = 0;
    }
    return peakFrequency(alike);
}

std::optional<double> peakAngle(const Result& result, const MeasuredPeak& peak, int xAxis, int yAxis) {
    const std::vector<int> axes = frequencyAxes(result);
    const std::vector<Axis>& calibrations = result.resolved.outputAxes;
    const std::size_t x = std::ranges::find(axes, xAxis) - axes.begin();
    const std::size_t y = std::ranges::find(axes, yAxis) - axes.begin();
    if (std::max(x, y) == axes.size() || calibrations[xAxis].unit != calibrations[yAxis].unit ||
        (componentOf(peak, x, calibrations[xAxis]) == 0 && componentOf(peak, y, calibrations[yAxis]) == 0))
        return std::nullopt;
    return std::atan2(peak.frequency[y], peak.frequency[x]) * 180 / std::numbers::pi;
}

PeakText describePeak(const Result& result, const MeasuredPeak& peak) {
    const std::vector<int> axes = frequencyAxes(result);
    const std::vector<Axis>& calibrations = result.resolved.outputAxes;
    const Axis& last = calibrations[axes.back()];
    if (std::ranges::all_of(axes, [&](int axis) { return calibrations[axis].unit == last.unit; })) {
        const double frequency = peakFrequency(peak);
        return {formatQuantity(frequency, last.unit, digitsToResolve(frequency, last.step)),
                formatPeriod(frequency, last.unit, 4)};
    }
    PeakText text;
    for (std::size_t i = 0; i < axes.size(); ++i)
        text.frequency += (i > 0 ? ", " : "") +
                          formatQuantity(componentOf(peak, i, calibrations[axes[i]]), calibrations[axes[i]].unit, 4);
    return text;
}

} // namespace fftx
