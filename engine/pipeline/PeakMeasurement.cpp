#include "pipeline/PeakMeasurement.h"

#include "analysis/Levels.h"
#include "analysis/Peaks.h"
#include "analysis/Units.h"
#include "core/Spec.h"

#include <algorithm>
#include <cmath>

namespace fftx {

std::vector<MeasuredPeak> measuredPeaks(const Result& result, const LevelOptions& options, int count,
                                        const Shape& batch) {
    const ResolvedJob& job = result.resolved;
    PeakSearch search{.halvedAxis = halvedAxis(job.spec),
                      .window = result.job.prepare.window,
                      .count = count,
                      .roundOff = roundOffShare(result)};
    for (int axis : frequencyAxes(result))
        search.axes.push_back({axis, job.spec.shape[axis], job.source.shape()[axis]});
    std::vector<Slice> part(batch.size());
    for (int axis = 0; axis < std::ssize(batch); ++axis) {
        if (batch[axis] >= 0 && axis != job.segmentAxis && !isTransformed(job.spec, axis))
            part[axis] = {batch[axis], batch[axis] + 1};
    }
    // The search sees two-sided levels: folding would make a window's leakage from DC look like a peak.
    const Array levels =
        computeLevels(result.output.sliced(part),
                      {.gain = twoSidedGain(result, options.scale, search.window), .averagedAxis = job.segmentAxis});

    std::vector<MeasuredPeak> peaks;
    for (const Peak& found : findPeaks(levels, search)) {
        const auto valueOf = [&](double level) {
            return std::pow(level * (found.hasTwin ? foldGainOf(options) : 1), isPowerScale(options.scale) ? 2 : 1);
        };
        MeasuredPeak peak{.bin = found.bin,
                          .place = found.place,
                          .value = valueOf(options.scale == Scale::Psd ? found.binLevel : found.level),
                          .binValue = valueOf(found.binLevel)};
        for (std::size_t axis = 0; axis < part.size(); ++axis)
            peak.bin[axis] += part[axis].start.value_or(0);
        for (std::size_t i = 0; i < search.axes.size(); ++i) {
            const Axis& axis = job.outputAxes[search.axes[i].axis];
            peak.frequency.push_back(axis.origin + found.place[i] * axis.step);
        }
        peaks.push_back(std::move(peak));
    }
    std::ranges::stable_sort(peaks, std::greater<>(), &MeasuredPeak::value);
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
        text.frequency += (i > 0 ? ", " : "") + formatQuantity(peak.frequency[i], calibrations[axes[i]].unit, 4);
    return text;
}

} // namespace fftx
