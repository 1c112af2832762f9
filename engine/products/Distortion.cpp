#include "products/Distortion.h"

#include "core/DTypes.h"
#include "core/Sampling.h"
#include "fold/SignalReader.h"
#include "products/Kinds.h"
#include "products/OwnSamples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace fftx {
namespace {

using DistortionObstacle = MeasuredDistortion::Obstacle;

constexpr Index fewestDistortionSamples = 32;
/// A longer signal is measured on a few stretches, which take as long as this many samples do.
constexpr Index mostDistortionSamples = Index{1} << 21;
constexpr Index distortionStretches = 4;

/// Stays finite for a signal that has nothing but its tone.
double decibelsOverTone(double power, const TonePowers& powers) {
    return 10 * std::log10(std::max(power / powers.lines[0].power, 1e-32));
}

double harmonicPower(const TonePowers& powers) {
    double sum = 0;
    for (int order = 2; order <= highestHarmonic; ++order)
        sum += powers.lines[order - 1].power;
    return sum;
}

Array longestFiniteRun(const Array& packed) {
    const Index parts = isComplex(packed.dtype()) ? 2 : 1;
    const auto* const numbers = reinterpret_cast<const double*>(packed.base());
    Span longest{0, 0};
    for (Index begin = 0, n = 0; n < packed.size(); ++n) {
        if (!std::isfinite(numbers[n * parts]) || !std::isfinite(numbers[n * parts + parts - 1]))
            begin = n + 1;
        else if (n + 1 - begin > longest.size())
            longest = {begin, n + 1};
    }
    return longest.size() < fewestDistortionSamples ? Array() : packed.viewed({{longest.size()}, {1}, longest.begin});
}

MeasuredDistortion distortionOfStretch(const Job& job, int timeAxis, Span span, const Progress& progress) {
    const Array samples = longestFiniteRun(readSamples(job, timeAxis, span.begin, span.size(), {progress.stop, {}}));
    if (samples.isNull())
        return {DistortionObstacle::TooFewSamples};
    const TonePowers powers = splitTonePowers(samples, job.prepare.detrend == Detrend::Linear);
    const DistortionObstacle obstacle = powers.outcome == TonePowers::Outcome::Measured ? DistortionObstacle::None
                                        : powers.outcome == TonePowers::Outcome::NoTone
                                            ? DistortionObstacle::NoTone
                                            : DistortionObstacle::UnderOneCycle;
    return {obstacle, powers, samples.size()};
}

void addStretch(MeasuredDistortion& mean, const MeasuredDistortion& stretch) {
    const double frequency = mean.powers.lines[0].frequency;
    if (stretch.obstacle != DistortionObstacle::None ||
        std::abs(stretch.powers.lines[0].frequency - frequency) > 0.01 * std::abs(frequency)) {
        mean.obstacle = DistortionObstacle::ToneChanges;
        return;
    }
    mean.samples += stretch.samples;
    const double share = static_cast<double>(stretch.samples) / static_cast<double>(mean.samples);
    const auto mix = [share](double& value, double added) { value = std::lerp(value, added, share); };
    for (int line = 0; line < highestHarmonic; ++line) {
        mix(mean.powers.lines[line].frequency, stretch.powers.lines[line].frequency);
        mix(mean.powers.lines[line].power, stretch.powers.lines[line].power);
    }
    mix(mean.powers.noise, stretch.powers.noise);
    mix(mean.powers.spur, stretch.powers.spur);
    mean.powers.drifts |= stretch.powers.drifts;
}

/// Calls `carry` with each of its numbers.
template <class Carry>
void carryDistortion(MeasuredDistortion& distortion, const Carry& carry) {
    carry(distortion.obstacle);
    carry(distortion.samples);
    carry(distortion.totalSamples);
    TonePowers& powers = distortion.powers;
    carry(powers.noise);
    carry(powers.spur);
    carry(powers.drifts);
    for (TonePowers::Line& line : powers.lines) {
        carry(line.frequency);
        carry(line.power);
        carry(line.countsAs);
    }
}

} // namespace

std::string MeasuredDistortion::problem() const {
    switch (obstacle) {
    case Obstacle::None: break;
    case Obstacle::TooFewSamples:
        return fmt::format("Distortion needs {} samples in a row, with no gap.", fewestDistortionSamples);
    case Obstacle::NoTone: return "No tone stands out of the noise.";
    case Obstacle::UnderOneCycle: return "The strongest component makes less than one cycle.";
    case Obstacle::ToneChanges: return "The recording does not hold one tone throughout. Select a part that does.";
    }
    return {};
}

std::vector<std::string> MeasuredDistortion::remarks() const {
    std::vector<std::string> remarks;
    if (samples < totalSamples)
        remarks.push_back(fmt::format("from {} of {} samples", samples, totalSamples));
    if (powers.drifts)
        remarks.emplace_back("the tone drifts, and its skirt counts as the tone");
    for (int order = 2; order <= highestHarmonic; ++order) {
        if (const int owner = powers.lines[order - 1].countsAs; owner < 2)
            remarks.push_back(fmt::format("H{} is hidden by {}", order, owner == 0 ? "DC" : "the fundamental"));
    }
    return remarks;
}

double MeasuredDistortion::thd() const {
    return decibelsOverTone(harmonicPower(powers), powers);
}

double MeasuredDistortion::snr() const {
    return -decibelsOverTone(powers.noise, powers);
}

double MeasuredDistortion::sinad() const {
    return -decibelsOverTone(powers.noise + harmonicPower(powers), powers);
}

double MeasuredDistortion::sfdr() const {
    return -decibelsOverTone(powers.spur, powers);
}

double MeasuredDistortion::enob() const {
    return (sinad() - 1.76) / 6.02;
}

std::string objectionToDistortion(const Result& result) {
    const TransformSpec& spec = result.resolved.spec;
    if (spec.axes.size() != 1 || spec.direction != Direction::Forward)
        return "Distortion needs a forward transform along one axis.";
    if (!spec.code.empty())
        return "Distortion is measured on the samples, which would leave out the custom code.";
    if (!withReadableSamples(result))
        return "Distortion needs the samples, and these were not kept.";
    const auto isOffGrid = [](double position) { return std::abs(position - std::round(position)) > 1e-3; };
    if (const auto& sampling = result.job.data.sampling;
        sampling && std::ranges::any_of(sampling->rowPositions, isOffGrid))
        return "Distortion needs evenly spaced samples. If these were evenly taken, give their rate.";
    return {};
}

MeasuredDistortion measuredDistortion(const Result& result, const Shape& member, const Progress& progress) {
    const Job job = jobOfOneSignal(result, member);
    const int timeAxis = timeAxisOf(result);
    const Index total = SignalReader(job, timeAxis).length();
    const Index length = total <= mostDistortionSamples ? total : mostDistortionSamples / distortionStretches;
    MeasuredDistortion mean = distortionOfStretch(job, timeAxis, {0, length}, progress);

    // An oscilloscope's capture may have only a few cycles in millions of samples.
    const double cycles = std::abs(mean.powers.lines[0].frequency) * static_cast<double>(length);
    if (length < total && cycles < 8 && mean.obstacle != DistortionObstacle::NoTone) {
        mean = distortionOfStretch(job, timeAxis, {0, std::min(total, 8 * mostDistortionSamples)}, progress);
    } else {
        for (Index i = 1; length < total && i < distortionStretches && mean.obstacle == DistortionObstacle::None; ++i) {
            progress.report("Measuring distortion", static_cast<double>(i) / distortionStretches);
            const Index first = (total - length) * i / (distortionStretches - 1);
            addStretch(mean, distortionOfStretch(job, timeAxis, {first, first + length}, progress));
        }
    }
    mean.totalSamples = total;
    return mean;
}

Array product::Distortion::derive(const Inputs&) const {
    MeasuredDistortion distortion = measuredDistortion(*of, member);
    std::vector<double> numbers;
    carryDistortion(distortion, [&](auto value) { numbers.push_back(static_cast<double>(value)); });
    return Array::wrap(numbers.data(), {std::ssize(numbers)}).copy(DType::Float64);
}

MeasuredDistortion distortionFrom(const Array& values) {
    MeasuredDistortion distortion;
    Index taken = 0;
    carryDistortion(distortion,
                    [&]<class Value>(Value& value) { value = static_cast<Value>(values.value({taken++}).real()); });
    return distortion;
}

double frequencyOfLine(const Result& result, const TonePowers::Line& line) {
    const int axis = result.resolved.spec.axes.front();
    return result.resolved.outputAxes[axis].origin + line.frequency / std::abs(result.resolved.inputAxes[axis].step);
}

double levelOfLine(const Result& result, const TonePowers::Line& line, const LevelOptions& options) {
    const WindowSpec& window = result.job.prepare.window;
    const bool hasTwin = !isComplex(result.job.data.dtype()) && std::abs(line.frequency) < 0.5 - 1e-9;
    const bool isFolded = hasTwin && result.resolved.spec.kind == Kind::R2C;
    const double root = std::sqrt(line.power / (hasTwin ? 2 : 1)) * (isFolded ? foldGainOf(options) : 1) *
                        twoSidedGain(result, options.scale, window) / twoSidedGain(result, Scale::Amplitude, window);
    return isPowerScale(options.scale) ? root * root : root;
}

} // namespace fftx
