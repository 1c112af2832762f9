#include "fold/HostReducer.h"

#include "backends/DiskCache.h"
#include "backends/fftw/Fftw.h"
#include "compute/host/HostCompute.h"
#include "core/Parallel.h"
#include "fold/LaneWeights.h"
#include "fold/SegmentLoops.h"

#include <algorithm>
#include <new>
#include <utility>

namespace fftx {
namespace {

/// Enough to repay starting a thread and merging its sums.
constexpr Index pointsInAShare = Index{1} << 21;
/// Few enough that their samples are still in the cache of the core that read them.
constexpr Index pointsInAStrand = Index{1} << 19;
/// Each thread has a segment of every channel in several buffers, so very long ones get fewer threads.
constexpr Index mostPointsAtOnce = Index{1} << 22;
/// Sums in the working precision are carried over to double this often.
constexpr Index segmentsBetweenCarries = 64;

/// A vector that straddles two lines of the cache takes twice as long.
template <class Value>
struct CacheLineAllocator {
    using value_type = Value;
    static constexpr std::align_val_t line{64};

    CacheLineAllocator() = default;
    template <class Other>
    explicit CacheLineAllocator(const CacheLineAllocator<Other>&) {}
    Value* allocate(std::size_t count) { return static_cast<Value*>(::operator new(count * sizeof(Value), line)); }
    void deallocate(Value* values, std::size_t) { ::operator delete(values, line); }
    bool operator==(const CacheLineAllocator&) const = default;
};
template <class Real>
using AlignedNumbers = std::vector<Real, CacheLineAllocator<Real>>;

/// A lane of length 1 has no half to leave out.
bool takesRealInput(const FoldSteps& steps, const FoldLane& lane) {
    return steps.isHalved && !lane.isBetweenBins && lane.length > 1;
}

Pass passOfRow(const FoldSteps& steps, Index length, bool isReal) {
    return {.kind = isReal ? Kind::R2C : Kind::C2C, .precision = steps.precision, .axes = {{length}}};
}

template <class Real>
struct LaneTables {
    /// One for each part of each sample.
    AlignedNumbers<Real> weights;
    double weightSum = 0;
    /// Empty where `weights` serve.
    AlignedNumbers<Real> complexWeights;
    bool isReal = false;
    /// An earlier lane that gives the same powers, unless this one takes an offset out; or -1.
    int twin = -1;
};

template <class Real>
struct SegmentTables {
    explicit SegmentTables(const FoldSteps& steps) {
        for (Index i = 0; i < steps.segment * steps.parts && steps.detrend == Detrend::Linear; ++i) {
            const Index sample = i / steps.parts;
            ramp.push_back(static_cast<Real>(2 * sample + 1 - steps.segment) / 2);
        }
        for (const FoldLane& lane : steps.lanes) {
            LaneTables<Real>& tables = lanes.emplace_back();
            for (const double weight : windowWeights(lane.window, steps.segment)) {
                tables.weights.insert(tables.weights.end(), steps.parts, static_cast<Real>(weight));
                tables.weightSum += static_cast<double>(tables.weights.back());
            }
            tables.isReal = takesRealInput(steps, lane);
            if (lane.isBetweenBins || (steps.parts == 1 && !tables.isReal))
                std::ranges::copy(complexWeightsOf<Real>(lane, steps.segment),
                                  std::back_inserter(tables.complexWeights));
            for (int other = 0; other + 1 < std::ssize(lanes); ++other) {
                const FoldLane& earlier = steps.lanes[other];
                if (earlier.window == lane.window && earlier.length == lane.length &&
                    earlier.isBetweenBins == lane.isBetweenBins)
                    tables.twin = other;
            }
        }
    }

    AlignedNumbers<Real> ramp;
    std::vector<LaneTables<Real>> lanes;
};

/// Rows of one length, and the transform that takes them to their bins.
struct RowTransform {
    RowTransform(const FoldSteps& steps, Index rows, Index points, bool takesReal, const TransformOptions& options)
        : length(points), isReal(takesReal) {
        const TransformSpec spec{{rows, length}, {1}, isReal ? Kind::R2C : Kind::C2C, {}, steps.precision};
        in = Array::zeros(spec.inputType(), spec.inputShape());
        out = Array::zeros(spec.outputType(), spec.outputShape());
        if (options.backend == Backend::Fftw && length > 1) {
            const std::shared_ptr<PassPlan> plan =
                planFftw(passOfRow(steps, length, isReal),
                         steps.isWorthMeasuring ? FftwPlanner::Recall : FftwPlanner::Estimate, 1);
            run = [plan, from = Memory{hostCompute()->receive(in), {}}, to = Memory{hostCompute()->receive(out), {}}] {
                plan->enqueue(from, to);
            };
        } else {
            run = [transform = std::make_shared<Transform>(spec, options), from = in, to = out] {
                transform->run(from, to);
            };
        }
    }

    template <class Real>
    static Real* rowOf(const Array& array, Index row) {
        return reinterpret_cast<Real*>(array.base() + row * array.shape()[1] * elementBytes(array.dtype()));
    }

    Index length;
    bool isReal;
    Array in;
    Array out;
    std::function<void()> run;
};

/// One thread's share of the work, and the memory that it does it in.
template <class Real>
class SegmentWorker {
    using Wide = std::common_type_t<Real, double>;
    using Cell = std::conditional_t<std::is_same_v<Real, float>, float, double>;
    using Pair = std::array<Real, 2>;

public:
    SegmentWorker(const FoldSteps& steps, const SegmentTables<Real>& tables, Index rows, TransformOptions options)
        : m_steps(steps), m_tables(tables), m_options(std::move(options)), m_rows(rows),
          m_numbers(steps.segment * steps.parts), m_bins(steps.binsOfAllLanes()), m_values(rows * m_numbers),
          m_powers(rows * m_bins), m_sums(m_bins), m_maxima(m_bins), m_offsets(rows) {}

    SegmentSums reduce(const SegmentBatch& batch, const SampleRows& samples, Index begin, Index end) {
        const Index channels = m_steps.channels;
        SegmentSums result{1 / (batch.gain * batch.samples.fullScale), Array::zeros(DType::Float64, {channels, m_bins}),
                           Array::zeros(DType::Float64, {channels, m_bins})};
        if (batch.segmentsPerColumn > 0) {
            result.firstColumn = batch.columnOf(begin);
            result.columns = Array::uninitialized(
                dtypeOf<Cell>(), {channels, batch.columnOf(end - 1) - result.firstColumn + 1, m_steps.bins()});
            std::fill_n(result.columns.data<Cell>(), result.columns.size(), Cell(-1));
        }
        std::vector<Index> group;
        for (Index channel = 0; channel < channels; ++channel) {
            for (Index segment = begin; segment < end;) {
                for (group.clear(); segment < end && std::ssize(group) < m_rows; ++segment) {
                    if (batch.isUsable[channel * batch.segments + segment] == 0)
                        continue;
                    load(batch, samples, channel, segment, &m_values[group.size() * m_numbers]);
                    group.push_back(segment);
                }
                if (!group.empty())
                    reduceGroup(batch, group, channel, result);
            }
            carry(channel, result);
        }
        return result;
    }

private:
    /// The sums of `termAt` for each part of a sample.
    template <class Sum, class Term>
    std::array<Sum, 2> sumsOfParts(const Term& termAt) const {
        const std::array<Sum, 2> sums = loops::alternateSums<Sum>(m_numbers, termAt);
        return m_steps.parts == 2 ? sums : std::array{sums[0] + sums[1], Sum(0)};
    }

    void load(const SegmentBatch& batch, const SampleRows& samples, Index channel, Index segment, Real* x) const {
        samples.read(channel, segment * m_steps.hop, m_steps.segment, x);
        const auto zero = static_cast<Real>(batch.samples.zero);
        const auto gain = static_cast<Real>(batch.gain);
        if (zero != 0 || gain != 1)
            loops::forEachIndex(m_numbers, [=](Index i) { x[i] = (x[i] - zero) * gain; });
        if (m_steps.detrend != Detrend::None)
            detrend(x);
    }

    void detrend(Real* x) const {
        const auto points = static_cast<Wide>(m_steps.segment);
        const auto totals = sumsOfParts<Wide>([=](Index i) { return static_cast<Wide>(x[i]); });
        const Index parts = m_steps.parts;
        const Pair mean{static_cast<Real>(totals[0] / points), static_cast<Real>(totals[parts - 1] / points)};
        if (m_steps.detrend != Detrend::Linear || m_steps.segment == 1) {
            loops::forEachIndex(m_numbers / 2, [=](Index i) {
                x[2 * i] -= mean[0];
                x[2 * i + 1] -= mean[1];
            });
            x[m_numbers - 1] -= m_numbers % 2 == 1 ? mean[0] : 0;
            return;
        }
        const Real* ramp = m_tables.ramp.data();
        const auto moments = sumsOfParts<Wide>([=](Index i) { return static_cast<Wide>(x[i]) * ramp[i]; });
        for (Index part = 0; part < parts; ++part) {
            const auto slope = static_cast<Real>(moments[part] / (points * (points * points - 1) / 12));
            loops::forEachIndex(m_steps.segment, [=](Index n) {
                x[n * parts + part] = x[n * parts + part] - mean[part] - slope * ramp[n * parts];
            });
        }
    }

    /// The offset as the lane's window sees it, unless the powers of its twin show that it is too small to take out.
    Pair offsetOf(Index row, const FoldLane& lane, const LaneTables<Real>& tables) {
        if (const auto share = static_cast<Real>(*lane.leastOffsetShare); share > 0) {
            const Real* powers = powersOf(m_steps.lanes[tables.twin], row);
            const auto rest = loops::alternateSums<Real>(lane.bins - 1, [=](Index i) { return powers[i + 1]; });
            if (powers[0] < share * share * (rest[0] + rest[1]) * (m_steps.isHalved ? 2 : 1))
                return {};
        }
        const Real* x = &m_values[row * m_numbers];
        const Real* weights = tables.weights.data();
        const auto sums = sumsOfParts<Wide>([=](Index i) { return static_cast<Wide>(x[i]) * weights[i]; });
        const Wide share = tables.weightSum == 0 ? 0 : 1 / static_cast<Wide>(tables.weightSum);
        return {static_cast<Real>(sums[0] * share), static_cast<Real>(sums[1] * share)};
    }

    RowTransform& transformFor(Index length, bool isReal) {
        const auto known = std::ranges::find_if(
            m_transforms, [&](const RowTransform& other) { return other.length == length && other.isReal == isReal; });
        return known != m_transforms.end() ? *known
                                           : m_transforms.emplace_back(m_steps, m_rows, length, isReal, m_options);
    }

    void transformLane(const FoldLane& lane, const LaneTables<Real>& tables, Index rows) {
        RowTransform& transform = transformFor(lane.length, tables.isReal);
        const Index parts = tables.isReal ? 1 : 2;
        for (Index row = 0; row < rows; ++row) {
            const Real* x = &m_values[row * m_numbers];
            Real* in = RowTransform::rowOf<Real>(transform.in, row);
            if (tables.complexWeights.empty())
                loops::weigh(x, m_offsets[row], tables.weights.data(), m_steps.parts, m_numbers, in);
            else
                loops::weighInComplex(x, m_offsets[row], tables.complexWeights.data(), m_steps.parts, m_numbers, in);
            if (lane.roll != 0)
                std::rotate(in, in + (m_steps.segment - lane.roll) * parts, in + m_steps.segment * parts);
        }
        transform.run();
        for (Index row = 0; row < rows; ++row)
            loops::takePowers(RowTransform::rowOf<Real>(transform.out, row), lane.bins, powersOf(lane, row),
                              &m_sums[lane.firstBin], &m_maxima[lane.firstBin]);
    }

    Real* powersOf(const FoldLane& lane, Index row) { return &m_powers[row * m_bins + lane.firstBin]; }

    void reduceGroup(const SegmentBatch& batch, const std::vector<Index>& group, Index channel, SegmentSums& result) {
        const Index rows = std::ssize(group);
        std::ranges::fill(m_offsets, Pair{});
        bool knowsOffsets = false;
        for (std::size_t index = 0; index < m_steps.lanes.size(); ++index) {
            const FoldLane& lane = m_steps.lanes[index];
            const LaneTables<Real>& tables = m_tables.lanes[index];
            // The lanes that take the offset out come last, and share a window.
            if (lane.leastOffsetShare && !std::exchange(knowsOffsets, true)) {
                for (Index row = 0; row < rows; ++row)
                    m_offsets[row] = offsetOf(row, lane, tables);
            }
            const bool isTwin = tables.twin >= 0 && std::ranges::count(m_offsets, Pair{}) == m_rows;
            if (!isTwin)
                transformLane(lane, tables, rows);
            for (Index row = 0; row < rows && isTwin; ++row)
                loops::addAndHold(powersOf(m_steps.lanes[tables.twin], row), lane.bins, &m_sums[lane.firstBin],
                                  &m_maxima[lane.firstBin]);
        }
        for (Index row = 0; row < rows && batch.segmentsPerColumn > 0; ++row)
            loops::hold(powersOf(m_steps.lanes.front(), row), m_steps.bins(),
                        &result.columns.at<Cell>({channel, batch.columnOf(group[row]) - result.firstColumn, 0}));
        m_uncarried += rows;
        if (m_uncarried >= segmentsBetweenCarries)
            carry(channel, result);
    }

    void carry(Index channel, SegmentSums& result) {
        loops::add(m_sums.data(), m_bins, result.sums.data<double>() + channel * m_bins);
        loops::hold(m_maxima.data(), m_bins, result.maxima.data<double>() + channel * m_bins);
        std::ranges::fill(m_sums, Real(0));
        std::ranges::fill(m_maxima, Real(0));
        m_uncarried = 0;
    }

    const FoldSteps& m_steps;
    const SegmentTables<Real>& m_tables;
    TransformOptions m_options;
    Index m_rows;
    Index m_numbers;
    Index m_bins;
    AlignedNumbers<Real> m_values;
    AlignedNumbers<Real> m_powers;
    AlignedNumbers<Real> m_sums;
    AlignedNumbers<Real> m_maxima;
    std::vector<Pair> m_offsets;
    Index m_uncarried = 0;
    std::vector<RowTransform> m_transforms;
};

template <class Real>
class HostReducer final : public SegmentReducer {
public:
    HostReducer(FoldSteps steps, TransformOptions options, bool isStrand = false)
        : m_steps(std::move(steps)), m_tables(m_steps), m_options(std::move(options)),
          m_sharePoints(isStrand ? pointsInAStrand : pointsInAShare),
          m_workers(isOnFftw() && !isStrand
                        ? std::min<Index>(std::max<Index>(mostPointsAtOnce / points(), 2), coreCount())
                        : 1) {}

    Index batchSegments() const override {
        return std::ssize(m_workers) * std::max<Index>(1, m_sharePoints / points());
    }

    std::vector<std::shared_ptr<SegmentReducer>> strands() override {
        constexpr Index fewestSegments = 16;
        while (isOnFftw() && points() <= pointsInAStrand / fewestSegments && m_strands.size() < m_workers.size())
            m_strands.push_back(std::make_shared<HostReducer>(m_steps, m_options, true));
        return m_strands;
    }

    void reduce(const SegmentBatch& batch, const Sink& sink) override {
        constexpr Index pointsWorthAThread = Index{1} << 17;
        const Index shares = std::clamp<Index>(batch.segments * points() / pointsWorthAThread, 1,
                                               std::min(batch.segments, std::ssize(m_workers)));
        const SampleRows samples(batch.samples, batch.timeAxis);
        std::vector<SegmentSums> results(shares);
        parallelFor(shares, pointsWorthAThread, [&](Index begin, Index end) {
            for (Index share = begin; share < end; ++share)
                results[share] = worker(share).reduce(batch, samples, batch.segments * share / shares,
                                                      batch.segments * (share + 1) / shares);
        });
        std::ranges::for_each(results, sink);
    }

private:
    bool isOnFftw() const { return m_options.backend == Backend::Fftw; }
    Index points() const { return m_steps.channels * m_steps.lanes.front().length; }

    SegmentWorker<Real>& worker(Index index) {
        if (!m_workers[index])
            m_workers[index] =
                std::make_unique<SegmentWorker<Real>>(m_steps, m_tables, isOnFftw() ? 1 : batchSegments(), m_options);
        return *m_workers[index];
    }

    FoldSteps m_steps;
    SegmentTables<Real> m_tables;
    TransformOptions m_options;
    Index m_sharePoints;
    std::vector<std::unique_ptr<SegmentWorker<Real>>> m_workers;
    std::vector<std::shared_ptr<SegmentReducer>> m_strands;
};

} // namespace

void measureFftwFor(const FoldSteps& steps) {
    constexpr Index longestMeasured = Index{1} << 15;
    for (const FoldLane& lane : steps.lanes) {
        if (lane.length > 1 && lane.length <= longestMeasured)
            planFftw(passOfRow(steps, lane.length, takesRealInput(steps, lane)), FftwPlanner::Measure, 1);
    }
    keepFftwWisdom(steps.precision);
}

std::shared_ptr<SegmentReducer> makeHostReducer(const FoldSteps& steps, const TransformOptions& options) {
    if (steps.precision == Precision::Single)
        return std::make_shared<HostReducer<float>>(steps, options);
    if (steps.precision == Precision::Double)
        return std::make_shared<HostReducer<double>>(steps, options);
    return std::make_shared<HostReducer<long double>>(steps, options);
}

} // namespace fftx
