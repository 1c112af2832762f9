#include "products/BandPower.h"

#include "analysis/SineFit.h"
#include "analysis/TonePowers.h"
#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "fold/Fold.h"
#include "products/Kinds.h"
#include "products/OwnSamples.h"
#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

constexpr Index longestWholeBandRecord = Index{1} << 22;
constexpr Index bandBlockLength = Index{1} << 18;

/// Where the powers come from. Segments, and a record with no window, leak more than their samples need to.
enum class BandSource { Psd, SamplesBehindBins, WholeRecord, Blocks };

Index recordLengthOf(const Result& result) {
    const int axis = timeAxisOf(result);
    return result.job.data.view().sliced(result.job.prepare.slice).shape()[axis];
}

BandSource bandSourceOf(const Result& result) {
    const bool isSegmented = result.resolved.segmentAxis >= 0;
    const bool isShort = recordLengthOf(result) <= longestWholeBandRecord;
    if (!isSegmented && isShort)
        return usesOwnPeakWindow(result) ? BandSource::SamplesBehindBins : BandSource::Psd;
    const Dataset& data = result.job.data;
    const bool isPlainRecord = result.resolved.spec.code.empty() && !data.sampling && !hasEmptySegments(result) &&
                               !(result.fold && (!result.fold->isComplete || !result.fold->latestSamples.isNull())) &&
                               withReadableSamples(result);
    if (!isPlainRecord)
        return BandSource::Psd;
    return isShort ? BandSource::WholeRecord : usesOwnPeakWindow(result) ? BandSource::Blocks : BandSource::Psd;
}

/// The length of the transform whose bins binPowersOf() has.
Index lengthOfBinPowers(const Result& result) {
    switch (bandSourceOf(result)) {
    case BandSource::Psd: return result.resolved.spec.shape[result.resolved.spec.axes.front()];
    case BandSource::Blocks: return bandBlockLength;
    default: return recordLengthOf(result);
    }
}

Array detrendedRun(const Job& job, int timeAxis, Index first, Index count) {
    const Array read = readSamples(job, timeAxis, first, count);
    Array run = read.viewed(Layout::packed({count}));
    const Index parts = isComplex(run.dtype()) ? 2 : 1;
    auto* const numbers = reinterpret_cast<double*>(run.base());
    const auto length = static_cast<double>(count);
    const auto centred = [&](Index n) { return static_cast<double>(n) - (length - 1) / 2; };
    for (Index part = 0; part < parts && job.prepare.detrend != Detrend::None; ++part) {
        double mean = 0;
        double slope = 0;
        for (Index n = 0; n < count; ++n) {
            mean += numbers[n * parts + part] / length;
            slope += numbers[n * parts + part] * centred(n);
        }
        slope *= job.prepare.detrend == Detrend::Linear ? 12 / (length * (length * length - 1)) : 0;
        for (Index n = 0; n < count; ++n)
            numbers[n * parts + part] -= mean + slope * centred(n);
    }
    return run;
}

/// Welch's mean through a Hann window, whose squares add up to a constant a third of a block apart.
std::vector<double> powersInBlocks(const Job& job, int timeAxis, Index length) {
    const std::vector<double> window = windowWeights({WindowKind::Hann}, bandBlockLength);
    const Index blocks = 3 * (length - bandBlockLength) / bandBlockLength + 2;
    std::vector<double> mean(bandBlockLength);
    for (Index block = 0; block < blocks; ++block) {
        const Index first = std::llround(double(length - bandBlockLength) * double(block) / double(blocks - 1));
        const SampleRun run = SampleRun::of(detrendedRun(job, timeAxis, first, bandBlockLength));
        std::vector<double> powers = BinPowers::of(run, window).powers;
        for (const std::vector<double>& part : run.parts)
            powers[0] +=
                std::pow(std::inner_product(part.begin(), part.end(), window.begin(), 0.0) * 2 / bandBlockLength, 2);
        for (Index bin = 0; bin < bandBlockLength; ++bin)
            mean[bin] += powers[bin] / static_cast<double>(blocks);
    }
    return mean;
}

Array lineOfSignal(const Array& values, const Shape& signal, int axis) {
    return values.viewed({{values.shape()[axis]}, {values.layout().strides[axis]}, values.layout().offsetOf(signal)});
}

} // namespace

std::string objectionToBandPower(const Result& result) {
    const TransformSpec& spec = result.resolved.spec;
    if (spec.axes.size() != 1 || spec.direction != Direction::Forward)
        return "Band power needs a forward transform along one axis.";
    if (bandSourceOf(result) == BandSource::Psd && usesOwnPeakWindow(result))
        return "With no window function, strong tones of this data would leak into the band. Choose one, such as Hann.";
    return {};
}

Array binPowersOf(const Result& given, const Array& bins) {
    Result result = given;
    result.output = bins;
    const ResolvedJob& job = result.resolved;
    const int axis = job.spec.axes.front();
    const bool isHalved = job.spec.kind == Kind::R2C;
    const Index length = lengthOfBinPowers(result);
    const Index count = isHalved ? length / 2 + 1 : length;
    const BandSource source = bandSourceOf(result);
    const bool isOfBins = source == BandSource::Psd;
    const Array values = isOfBins                                  ? measuredLevels(result, {Scale::Psd})
                         : source == BandSource::SamplesBehindBins ? samplesBehind(job, bins)
                                                                   : Array();
    const double factor = isOfBins          ? job.outputAxes[axis].step
                          : values.isNull() ? 1
                                            : std::pow(static_cast<double>(normScale(job.spec)), -2);
    const auto twoSidedOf = [&](const Shape& signal) {
        if (source == BandSource::SamplesBehindBins)
            return powersWithoutLeakage(lineOfSignal(values, signal, axis));
        const Job own = jobOfOneSignal(result, signal);
        return source == BandSource::Blocks ? powersInBlocks(own, timeAxisOf(result), recordLengthOf(result))
                                            : powersWithoutLeakage(detrendedRun(own, timeAxisOf(result), 0, length));
    };

    const std::vector<Shape> signals = signalsOf(result);
    Array powers = Array::uninitialized(DType::Float64, {std::ssize(signals), count});
    double* row = powers.data<double>();
    for (const Shape& signal : signals) {
        if (isOfBins) {
            lineOfSignal(values, signal, axis).copyTo(Array::wrap(row, {count}));
        } else {
            const std::vector<double> twoSided = twoSidedOf(signal);
            for (Index bin = 0; bin < count; ++bin)
                row[bin] = twoSided[bin] + (isHalved && bin > 0 && 2 * bin < length ? twoSided[length - bin] : 0);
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
