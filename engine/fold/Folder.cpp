#include "fold/Folder.h"

#include "core/Layouts.h"
#include "fold/HostReducer.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

namespace fftx {
namespace {

/// Packed with time slowest, so that a run of samples is a run of bytes.
SampleBlock bufferLike(const SampleBlock& block, int timeAxis, Index length, SegmentReducer& reducer) {
    Shape shape = block.numbers.shape();
    shape[timeAxis] = length;
    std::vector<int> order(shape.size());
    std::iota(order.begin(), order.end(), 0);
    std::rotate(order.begin(), order.begin() + timeAxis, order.begin() + timeAxis + 1);
    const DType dtype = block.numbers.dtype();
    const auto bytes = std::make_shared<Array>(reducer.allocate(elementCount(shape) * elementBytes(dtype)));
    return {{dtype, packedAlong(shape, order), bytes->base(), bytes}, block.zero, block.fullScale};
}

/// Every half bin from zero frequency up, from the lanes on and between the bins.
Array halfBinsOf(const std::vector<double>& roots, const FoldSteps& steps, const std::array<int, 2>& lanes) {
    if (lanes[0] < 0)
        return {};
    const Index length = 2 * steps.segment;
    Array result = Array::zeros(DType::Float64, {steps.channels, length});
    for (Index channel = 0; channel < steps.channels; ++channel) {
        double* row = result.data<double>() + channel * length;
        for (Index half = 0; half < 2 && lanes[half] >= 0; ++half) {
            const FoldLane& lane = steps.lanes[lanes[half]];
            for (Index bin = 0; bin < lane.bins; ++bin)
                row[2 * bin + half] = roots[channel * steps.binsOfAllLanes() + lane.firstBin + bin];
        }
        if (steps.isHalved)
            std::reverse_copy(row + 1, row + steps.segment, row + steps.segment + 1);
    }
    return result;
}

} // namespace

ReducedBatch reduceBatch(const FoldPlan& plan, SegmentReducer& reducer, const SampleBlock& block, Index firstSegment,
                         Index segments, bool startsSignal, bool endsSignal) {
    const SampleBlock used = block.part(plan.timeAxis, 0, plan.steps.samplesIn(segments));
    ReducedBatch reduced{{endsSignal ? block : used, plan.timeAxis, firstSegment, segments, plan.segmentsPerColumn}};
    reduced.survey = surveyBatch(reduced.batch, plan.steps, startsSignal, endsSignal);
    reduced.batch.samples = used;
    reducer.reduce(reduced.batch, [&](const SegmentSums& sums) { reduced.sums.push_back(sums); });
    return reduced;
}

Folder::Folder(FoldPlan plan, std::shared_ptr<SegmentReducer> reducer)
    : m_plan(std::move(plan)), m_reducer(reducer ? std::move(reducer) : makeHostReducer(m_plan.steps)) {
    m_reducer->finish([](const SegmentSums&) {}); // Those of a fold that was cancelled.
    if (m_plan.columns > 0)
        m_columns.emplace(m_plan);
    restartAverages();
}

void Folder::requireFitting(const SampleBlock& block) const {
    Shape expected = m_plan.shape;
    expected.push_back(m_plan.steps.parts);
    if (block.numbers.shape().size() == expected.size())
        expected[m_plan.timeAxis] = block.numbers.shape()[m_plan.timeAxis];
    const bool isAsBefore =
        m_buffer.numbers.isNull() || (block.numbers.dtype() == m_buffer.numbers.dtype() &&
                                      block.zero == m_buffer.zero && block.fullScale == m_buffer.fullScale);
    if (block.numbers.shape() != expected || isComplex(block.numbers.dtype()) || !(block.fullScale > 0) || !isAsBefore)
        throw Error(ErrorCode::Usage, "A block of samples differs from the signal in its type or its channels.");
}

void Folder::add(const SampleBlock& block) {
    requireFitting(block);
    const FoldSteps& steps = m_plan.steps;
    const int axis = m_plan.timeAxis;
    const Index room = steps.samplesIn(m_reducer->batchSegments());
    const Index length = block.numbers.shape()[axis];
    if (m_buffer.numbers.isNull())
        m_buffer = bufferLike(block, axis, room, *m_reducer);
    Index taken = std::min(m_unwanted, length);
    m_unwanted -= taken;
    while (taken < length) {
        const Index count = std::min(length - taken, room - m_waiting);
        block.part(axis, taken, count).numbers.copyTo(m_buffer.part(axis, m_waiting, count).numbers);
        taken += count;
        m_waiting += count;
        const Index segments = steps.segmentsIn(m_waiting);
        if (segments == 0)
            continue;
        addBatch(m_buffer, segments, false);
        const Index sampleBytes = steps.channels * steps.parts * elementBytes(m_buffer.numbers.dtype());
        std::byte* const bytes = m_buffer.numbers.base();
        m_waiting -= segments * steps.hop;
        std::memmove(bytes, bytes + segments * steps.hop * sampleBytes, m_waiting * sampleBytes);
    }
}

void Folder::addSegments(const SampleBlock& block, bool endsSignal) {
    requireFitting(block);
    const Index length = block.numbers.shape()[m_plan.timeAxis];
    const Index segments = m_plan.steps.segmentsIn(length);
    m_waiting = m_unwanted = 0;
    for (Index first = 0; first < segments; first += m_reducer->batchSegments()) {
        const Index count = std::min(m_reducer->batchSegments(), segments - first);
        const Index start = first * m_plan.steps.hop;
        addBatch(block.part(m_plan.timeAxis, start, length - start), count, endsSignal && first + count == segments);
    }
}

void Folder::skip(Index samples) {
    if (samples <= 0)
        return;
    const Index hop = m_plan.steps.hop;
    const Index ahead = std::exchange(m_waiting, 0) + samples - m_unwanted;
    const Index lost = (ahead + hop - 1) / hop;
    m_counts.segmentsRead += lost;
    m_unwanted = lost * hop - ahead;
    m_startsSignal = true;
}

void Folder::addBatch(const SampleBlock& block, Index segments, bool endsSignal) {
    addReduced(reduceBatch(m_plan, *m_reducer, block, m_counts.segmentsRead, segments, m_startsSignal, endsSignal));
}

void Folder::addReduced(const ReducedBatch& reduced) {
    const FoldSteps& steps = m_plan.steps;
    const auto& [batch, survey, sums] = reduced;
    const Index segments = batch.segments;
    m_startsSignal = false;
    if (m_columns)
        m_columns->include(batch, survey);
    for (const SegmentSums& part : sums)
        include(part);
    for (const SampleRange& range : survey.ranges)
        m_counts.nonFiniteSamples += range.nonFinite;
    for (Index channel = 0; channel < steps.channels; ++channel) {
        const auto marks = batch.isUsable.begin() + channel * segments;
        const Index skipped = std::count(marks, marks + segments, 0);
        m_counts.skippedSegments += skipped;
        m_counts.segments[channel] += segments - skipped;
    }
    m_counts.segmentsRead += segments;
}

void Folder::include(const SegmentSums& sums) {
    const double scale = sums.scale * m_plan.normScale;
    if (m_columns)
        m_columns->include(sums, scale);
    const double* added = sums.sums.data<double>();
    const double* held = sums.maxima.data<double>();
    // Silence has no scale of its own.
    if (std::all_of(held, held + sums.maxima.size(), [](double power) { return power == 0; }))
        return;
    const double unit = std::max(m_unit, scale);
    const double oldShare = m_unit / unit * (m_unit / unit);
    const double newShare = scale / unit * (scale / unit);
    m_unit = unit;
    for (std::size_t bin = 0; bin < m_sums.size(); ++bin) {
        m_sums[bin] = m_sums[bin] * oldShare + added[bin] * newShare;
        m_maxima[bin] = std::max(m_maxima[bin] * oldShare, held[bin] * newShare);
    }
}

void Folder::restartAverages() {
    m_reducer->finish([this](const SegmentSums& sums) { include(sums); });
    m_sums.assign(m_plan.steps.channels * m_plan.steps.binsOfAllLanes(), 0);
    m_maxima = m_sums;
    m_unit = 0;
    m_counts = {.segments = std::vector<Index>(m_plan.steps.channels), .segmentsRead = m_counts.segmentsRead};
}

FoldedBins Folder::foldedBins(const std::vector<double>& powers, bool isSum) const {
    const FoldSteps& steps = m_plan.steps;
    const Index bins = steps.binsOfAllLanes();
    std::vector<double> roots(powers.size(), NAN);
    for (Index channel = 0; channel < steps.channels; ++channel) {
        const Index segments = m_counts.segments[channel];
        for (Index at = channel * bins; at < (channel + 1) * bins && segments > 0; ++at)
            roots[at] = m_unit * std::sqrt(powers[at] / static_cast<double>(isSum ? segments : 1));
    }
    const Array levels = Array::wrap(roots.data(), {steps.channels, 1, bins}).sliced({{}, {}, {0, steps.bins()}});
    return {inDataShape(levels.copy(DType::Float64), m_plan), halfBinsOf(roots, steps, m_plan.plainLanes),
            halfBinsOf(roots, steps, m_plan.searchedLanes)};
}

Fold Folder::snapshot() {
    m_reducer->finish([this](const SegmentSums& sums) { include(sums); });
    Fold fold = m_counts;
    fold.mean = foldedBins(m_sums, true);
    fold.maximum = foldedBins(m_maxima, false);
    if (m_columns)
        m_columns->copyInto(fold);
    return fold;
}

} // namespace fftx
