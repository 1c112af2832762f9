#include "products/BandPower.h"

#include "analysis/TonePowers.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "products/Kinds.h"
#include "products/OwnSamples.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

bool takesOutLeakage(const Result& result) {
    constexpr Index mostSamples = Index{1} << 22;
    const ResolvedJob& job = result.resolved;
    return usesOwnPeakWindow(result) && job.segmentAxis < 0 && job.source.shape()[job.spec.axes.front()] <= mostSamples;
}

/// The length of the transform whose bins binPowersOf() has.
Index lengthOfBinPowers(const Result& result) {
    const ResolvedJob& job = result.resolved;
    return (takesOutLeakage(result) ? job.source.shape() : job.spec.shape)[job.spec.axes.front()];
}

Array lineOfSignal(const Array& values, const Shape& signal, int axis) {
    return values.viewed({{values.shape()[axis]}, {values.layout().strides[axis]}, values.layout().offsetOf(signal)});
}

} // namespace

std::string objectionToBandPower(const Result& result) {
    const TransformSpec& spec = result.resolved.spec;
    return spec.axes.size() == 1 && spec.direction == Direction::Forward
               ? ""
               : "Band power needs a forward transform along one axis.";
}

Array binPowersOf(const Result& given, const Array& bins) {
    Result result = given;
    result.output = bins;
    const ResolvedJob& job = result.resolved;
    const int axis = job.spec.axes.front();
    const bool isHalved = job.spec.kind == Kind::R2C;
    const Index length = lengthOfBinPowers(result);
    const Index count = isHalved ? length / 2 + 1 : length;
    const bool isMended = takesOutLeakage(result);
    const Array values = isMended ? samplesBehind(job, bins) : measuredLevels(result, {Scale::Psd});
    const double factor = isMended ? std::pow(static_cast<double>(normScale(job.spec)), -2) : job.outputAxes[axis].step;

    const std::vector<Shape> signals = signalsOf(result);
    Array powers = Array::uninitialized(DType::Float64, {std::ssize(signals), count});
    double* row = powers.data<double>();
    for (const Shape& signal : signals) {
        const Array line = lineOfSignal(values, signal, axis);
        if (isMended) {
            const std::vector<double> twoSided = powersWithoutLeakage(line);
            for (Index bin = 0; bin < count; ++bin)
                row[bin] = twoSided[bin] + (isHalved && bin > 0 && 2 * bin < length ? twoSided[length - bin] : 0);
        } else {
            line.copyTo(Array::wrap(row, {count}));
        }
        row = std::transform(row, row + count, row, [&](double power) { return power * factor; });
    }
    return powers;
}

std::vector<double> bandPowers(const Result& result, const Array& binPowers, double low, double high) {
    const ResolvedJob& job = result.resolved;
    const int axis = job.spec.axes.front();
    const Index length = lengthOfBinPowers(result);
    const auto binAt = [&](double frequency) {
        const double bins = (frequency - job.outputAxes[axis].origin) * std::abs(job.inputAxes[axis].step);
        return std::clamp(bins, -1.0, 1.0) * static_cast<double>(length);
    };
    // A limit that is typed as a bin's frequency takes that bin in, whatever the rounding of the file's times.
    constexpr double allowance = 1e-3;
    const bool isHalved = job.spec.kind == Kind::R2C;
    const Index first = std::max<Index>(std::llround(std::ceil(binAt(low) - allowance)), isHalved ? 0 : -(length / 2));
    const Index last =
        std::min<Index>(std::llround(std::floor(binAt(high) + allowance)), (isHalved ? length : length - 1) / 2);
    std::vector<double> sums(binPowers.shape()[0], -1);
    for (Index signal = 0; signal < std::ssize(sums) && first <= last; ++signal) {
        const double* const row = &binPowers.at<double>({signal, 0});
        const auto sumOf = [row](Index begin, Index end) {
            return begin < end ? std::reduce(row + begin, row + end) : 0;
        };
        sums[signal] =
            sumOf(std::max<Index>(first, 0), last + 1) + sumOf(length + first, length + std::min<Index>(last + 1, 0));
    }
    return sums;
}

Array product::PowersOfBins::derive(const Inputs& inputs) const {
    return binPowersOf(*of, inputs.at(0));
}

Array product::BandPowers::derive(const Inputs& inputs) const {
    const std::vector<double> sums = bandPowers(*of, inputs.at(0), low, high);
    return Array::wrap(sums.data(), {std::ssize(sums)}).copy(DType::Float64);
}

} // namespace fftx
