#include "products/Relations.h"

#include "analysis/SectionLine.h"
#include "compute/host/HostCompute.h"
#include "core/Layouts.h"
#include "core/Spec.h"
#include "fold/SignalReader.h"
#include "jobs/Preparation.h"
#include "products/Kinds.h"
#include "products/OwnSamples.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>

namespace fftx {
namespace {

using ComplexBin = std::complex<double>;

enum CrossSumKind : Index { CrossPower, ReferencePower, OwnPower };

std::span<ComplexBin> rowOfSums(const Array& sums, CrossSumKind kind, Index signal) {
    return {&sums.at<ComplexBin>({kind, signal, 0}), static_cast<std::size_t>(sums.shape()[2])};
}

class CrossAdder {
public:
    CrossAdder(const Result& result, Index reference)
        : m_signals(signalsOf(result)), m_counts(m_signals.size()), m_reference(reference),
          m_axis(result.resolved.spec.axes.front()), m_segmentAxis(result.resolved.segmentAxis),
          m_channelAxis(channelAxisOf(result)),
          m_sums(Array::zeros(DType::Complex128,
                              {3, std::ssize(m_signals), result.resolved.spec.outputShape()[m_axis]})) {}

    /// An output with any number of segments.
    void add(const Array& output) {
        const Array packed = output.dtype() == DType::Complex128 ? output : output.copy(DType::Complex128);
        const Index stride = packed.layout().strides[m_axis];
        for (Index signal = 0; signal < std::ssize(m_signals); ++signal) {
            Shape own = m_signals[signal];
            Shape other = own;
            other[m_channelAxis] = m_reference;
            for (Index segment = 0; segment < (m_segmentAxis < 0 ? 1 : packed.shape()[m_segmentAxis]); ++segment) {
                if (m_segmentAxis >= 0)
                    own[m_segmentAxis] = other[m_segmentAxis] = segment;
                addSegment(signal, &packed.at<ComplexBin>(other), &packed.at<ComplexBin>(own), stride);
            }
        }
    }

    Array means() const {
        for (Index signal = 0; signal < std::ssize(m_signals); ++signal) {
            for (const CrossSumKind kind : {CrossPower, ReferencePower, OwnPower}) {
                for (ComplexBin& sum : rowOfSums(m_sums, kind, signal))
                    sum /= static_cast<double>(m_counts[signal]);
            }
        }
        return m_sums;
    }

private:
    void addSegment(Index signal, const ComplexBin* reference, const ComplexBin* own, Index stride) {
        // A missing sample reaches every bin.
        if (!std::isfinite(std::abs(*reference) + std::abs(*own)))
            return;
        ++m_counts[signal];
        ComplexBin* const cross = rowOfSums(m_sums, CrossPower, signal).data();
        ComplexBin* const referencePowers = rowOfSums(m_sums, ReferencePower, signal).data();
        ComplexBin* const ownPowers = rowOfSums(m_sums, OwnPower, signal).data();
        for (Index bin = 0, bins = m_sums.shape()[2]; bin < bins; ++bin) {
            const ComplexBin r = reference[bin * stride];
            const ComplexBin x = own[bin * stride];
            cross[bin] += std::conj(r) * x;
            referencePowers[bin] += std::norm(r);
            ownPowers[bin] += std::norm(x);
        }
    }

    std::vector<Shape> m_signals;
    std::vector<Index> m_counts;
    Index m_reference;
    int m_axis;
    int m_segmentAxis;
    int m_channelAxis;
    Array m_sums;
};

void addSegmentsAnew(CrossAdder& adder, const Result& result, const Progress& progress) {
    const TransformSpec& whole = result.resolved.spec;
    const int timeAxis = result.resolved.segmentAxis;
    const Index segments = whole.shape[timeAxis];
    const Index segment = result.job.prepare.segment;
    const Index hop = segment - result.job.prepare.overlap.value_or(segment / 2);
    const Index inBlock = std::max<Index>(1, (Index{1} << 19) / (elementCount(whole.shape) / segments));
    Job block = result.job;
    block.data.source.reset();
    block.prepare.slice.clear();
    block.transform = {.kind = whole.kind, .axes = {timeAxis}, .precision = Precision::Double, .norm = whole.norm};
    std::optional<Transform> transform;
    for (Index first = 0; first < segments; first += inBlock) {
        progress.report("Relating the channels", static_cast<double>(first) / static_cast<double>(segments));
        const Index count = std::min(inBlock, segments - first);
        block.data.values =
            readSamples(result.job, timeAxis, first * hop, (count - 1) * hop + segment, {progress.stop, {}});
        const ResolvedJob resolved = resolveJob(block);
        if (!transform || count < inBlock)
            transform.emplace(resolved.spec, TransformOptions{.backend = Backend::Fftw});
        Remap preparation = Preparer().remapFor(block.prepare, resolved);
        preparation.to = {resolved.spec.inputType(), Layout::packed(resolved.spec.inputShape())};
        adder.add(transform->run(remapped(*hostCompute(), resolved.source, preparation)));
    }
}

/// The power below which a bin may be nothing but round-off.
double powerOfRoundOff(const Result& result, std::span<const ComplexBin> powers) {
    const double share = std::min(roundOffShare(result), 0.1 * std::numeric_limits<float>::epsilon());
    return share * share * std::ranges::max(powers, {}, [](ComplexBin power) { return power.real(); }).real();
}

/// Whether the levels fall to `dip` in this direction before they rise above the bin's.
bool fallsAway(const std::vector<double>& levels, Index bin, Index direction, double dip) {
    for (Index other = bin + direction; other >= 0 && other < std::ssize(levels); other += direction) {
        if (levels[other] > levels[bin] || (direction < 0 && levels[other] == levels[bin]))
            return false;
        if (levels[other] <= dip)
            return true;
    }
    return false;
}

} // namespace

Array crossSums(const Result& result, Index reference, const Progress& progress) {
    CrossAdder adder(result, reference);
    if (result.output.isNull())
        addSegmentsAnew(adder, result, progress);
    else
        adder.add(withoutEmptySegments(result, result.output, false));
    return adder.means();
}

Array relatedBins(const Result& result, const Array& sums, Scale scale) {
    const int axis = result.resolved.spec.axes.front();
    Shape shape = result.resolved.spec.outputShape();
    if (result.resolved.segmentAxis >= 0)
        shape[result.resolved.segmentAxis] = 1;
    Array related = Array::uninitialized(DType::Complex128, shape);
    const LevelRule density = levelRule(result, {Scale::Psd});
    const std::vector<Shape> signals = signalsOf(result);
    for (Index signal = 0; signal < std::ssize(signals); ++signal) {
        const std::span cross = rowOfSums(sums, CrossPower, signal);
        const std::span reference = rowOfSums(sums, ReferencePower, signal);
        const std::span own = rowOfSums(sums, OwnPower, signal);
        const double referenceFloor = powerOfRoundOff(result, reference);
        const double ownFloor = powerOfRoundOff(result, own);
        ComplexBin* const target = &related.at<ComplexBin>(signals[signal]);
        for (Index bin = 0; bin < shape[axis]; ++bin) {
            ComplexBin& value = target[bin * related.layout().strides[axis]];
            const double referencePower = reference[bin].real();
            if (scale == Scale::Cross)
                value = cross[bin] * density.gainAt(bin) * density.gainAt(bin);
            else if (!(referencePower > referenceFloor) || (scale == Scale::Coherence && !(own[bin].real() > ownFloor)))
                value = {NAN, scale == Scale::Coherence ? 0 : NAN};
            else if (scale == Scale::Transfer)
                value = cross[bin] / referencePower;
            else
                value = std::norm(cross[bin] / std::sqrt(referencePower)) / own[bin].real();
        }
    }
    return related;
}

std::vector<MeasuredPeak> relatedPeaks(const Result& result, const Array& sums, const Relation& relation, int count,
                                       const Shape& batch) {
    std::vector<MeasuredPeak> peaks;
    // One segment has no coherence by which to tell a resonance from a hole in the reference's spectrum.
    const auto segments = static_cast<double>(averagedSegments(result));
    if (relation.scale == Scale::Coherence || count <= 0 || (relation.scale == Scale::Transfer && segments < 2))
        return peaks;
    const TransformSpec& spec = result.resolved.spec;
    const int axis = spec.axes.front();
    const Axis& calibration = result.resolved.outputAxes[axis];
    const Array related = relatedBins(result, sums, relation.scale);
    const Array coherence = relatedBins(result, sums, Scale::Coherence);
    const Index length = related.shape()[axis];
    const Index lowest = spec.kind == Kind::R2C ? 0 : -(length / 2);
    for (Shape bin : signalsOf(result)) {
        bool isWanted = !isReferenceChannel(result, relation, bin[channelAxisOf(result)]);
        for (std::size_t other = 0; other < batch.size() && other < bin.size(); ++other)
            isWanted &= batch[other] < 0 || batch[other] == bin[other];
        // In rising order of frequency, and NaN where they mean little.
        std::vector<double> levels(isWanted ? length : 0);
        for (Index i = 0; i < std::ssize(levels); ++i) {
            bin[axis] = (lowest + i + length) % length;
            levels[i] = coherence.at<ComplexBin>(bin).real() >= 0.5 || relation.scale == Scale::Cross
                            ? std::abs(related.at<ComplexBin>(bin))
                            : NAN;
        }
        for (Index i = 0; i < std::ssize(levels); ++i) {
            bin[axis] = (lowest + i + length) % length;
            const double coherent = coherence.at<ComplexBin>(bin).real();
            const double relativeError = std::sqrt(std::max(0.0, 1 - coherent) / (2 * segments * coherent));
            const double dip =
                std::min(isPowerScale(relation.scale) ? 0.5 : std::sqrt(0.5), std::exp(-8 * relativeError));
            if (lowest + i == 0 || !(coherent >= 0.5) || !fallsAway(levels, i, -1, dip * levels[i]) ||
                !fallsAway(levels, i, 1, dip * levels[i]))
                continue;
            const auto place = static_cast<double>(lowest + i);
            peaks.push_back({bin, {place}, {calibration.origin + place * calibration.step}, levels[i], levels[i]});
        }
    }
    std::ranges::stable_sort(peaks, std::greater<>(), &MeasuredPeak::value);
    peaks.resize(std::min<std::size_t>(peaks.size(), count));
    return peaks;
}

Array unwrappedWhereCoherent(const Array& related, const Array& coherence, const Section& section, double least,
                             Index anchor) {
    constexpr double turn = 2 * std::numbers::pi;
    const SectionLine bins(related, section, section.xAxis);
    const SectionLine shares(coherence, section, section.xAxis);
    const Index length = section.axes[section.xAxis].length;
    const auto isCoherent = [&](Index position) { return shares.valueAt(position).real() > least; };
    Index start = anchor;
    while (start < length && !isCoherent(start))
        ++start;
    start = start < length ? start : anchor;
    Array phases = Array::uninitialized(DType::Float64, {1, length});
    for (const Index direction : {1, -1}) {
        double known = 0;
        for (Index position = start; position >= 0 && position < length; position += direction) {
            const double phase = known + std::remainder(std::arg(bins.valueAt(position)) - known, turn);
            phases.data<double>()[position] = phase;
            known = isCoherent(position) ? phase : known;
        }
    }
    return phases;
}

bool isReferenceChannel(const Result& result, const Relation& relation, Index channel) {
    const Axis& channels = result.resolved.outputAxes[channelAxisOf(result)];
    const auto isNamedAlike = [&](Index other) {
        return positionLabel(channels, other) == positionLabel(channels, relation.reference);
    };
    // Channels that all share a name are still different ones.
    const Index count = result.resolved.spec.shape[channelAxisOf(result)];
    Index alike = 0;
    for (Index other = 0; other < count; ++other)
        alike += isNamedAlike(other) ? 1 : 0;
    return channel == relation.reference || (alike == 2 && count > 2 && isNamedAlike(channel));
}

std::string relatedUnit(const Result& result, Scale scale, const std::string& unit, const std::string& referenceUnit) {
    const auto grouped = [](const std::string& text) {
        return text.find_first_of("/ ") == std::string::npos ? text : "(" + text + ")";
    };
    if (scale == Scale::Coherence || (scale == Scale::Transfer && unit == referenceUnit))
        return {};
    if (scale == Scale::Transfer)
        return referenceUnit.empty() ? unit : (unit.empty() ? "1" : grouped(unit)) + "/" + grouped(referenceUnit);
    if (unit == referenceUnit)
        return levelUnit(result, Scale::Psd, unit);
    return grouped(unit) + (unit.empty() || referenceUnit.empty() ? "" : "·") + grouped(referenceUnit) +
           densitySuffix(result);
}

Array product::CrossSums::derive(const Inputs& inputs) const {
    Result result = *of;
    result.output = inputs.empty() ? Array() : inputs.front();
    return crossSums(result, reference);
}

Array product::Related::derive(const Inputs& inputs) const {
    return relatedBins(*of, inputs.at(0), scale);
}

} // namespace fftx
