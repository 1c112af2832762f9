#include "formats/gaps/GridSignal.h"

#include "core/Lengths.h"
#include "core/Parallel.h"
#include "formats/gaps/Bands.h"
#include "formats/gaps/ToneSearch.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fftx {
namespace {

/// Short gaps are bridged from the samples around them, which keeps the work in proportion to the record.
constexpr Index samplesInAPiece = 1 << 14;
constexpr std::size_t mostTonesInAPiece = 64;

double typicalInterval(const std::vector<double>& positions) {
    std::vector<double> intervals(positions.size(), 1);
    std::transform(positions.begin() + 1, positions.end(), positions.begin(), intervals.begin(), std::minus());
    const auto median = intervals.begin() + (std::ssize(intervals) - 1) / 2;
    std::ranges::nth_element(intervals, median);
    return std::max(1.0, *median);
}

/// The part of the values that wanders slowly enough to be interpolated: a Kalman smoother for a random walk in white
/// noise, in their likeliest proportion.
SignalValues wanderingPart(const std::vector<double>& positions, const SignalValues& values) {
    const Index count = std::ssize(values);
    SignalValues level = values;
    std::vector<double> variance(count, 1);
    const auto filter = [&](double drift) {
        double logs = 0;
        double surprise = 0;
        for (Index i = 1; i < count; ++i) {
            const double spread = variance[i - 1] + drift * (positions[i] - positions[i - 1]) + 1;
            const std::complex<double> news = values[i] - level[i - 1];
            variance[i] = 1 - 1 / spread;
            level[i] = level[i - 1] + variance[i] * news;
            logs += std::log(spread);
            surprise += std::norm(news) / spread;
        }
        return logs + static_cast<double>(count - 1) * std::log(surprise);
    };
    std::pair<double, double> best(HUGE_VAL, 0);
    for (const double drift : {1e-8, 1e-5, 1e-4, 1e-3, 1e-2, 0.1, 1.0, 10.0, 1e4})
        best = std::min(best, {filter(drift), drift});
    filter(best.second);
    for (Index i = count - 2; i >= 0; --i)
        level[i] +=
            (level[i + 1] - level[i]) * variance[i] / (variance[i] + best.second * (positions[i + 1] - positions[i]));
    return level;
}

/// The level at the first and last sample of each stretch, between which a long gap is bridged: the mean of as many
/// samples as best foretells the mean of the next `gapLength`. That is one for a random walk, and many for a hum.
SignalValues anchorsAt(const std::vector<Index>& corners, const SignalValues& values, Index gapLength) {
    const Index count = std::ssize(values);
    SignalValues sums(count + 1);
    std::partial_sum(values.begin(), values.end(), sums.begin() + 1);
    const auto mean = [&](Index begin, Index end) {
        return (sums[end] - sums[begin]) / static_cast<double>(end - begin);
    };
    const Index ahead = std::max<Index>(1, std::min(gapLength, count / 4));
    std::pair<double, Index> best(HUGE_VAL, 1);
    for (Index width = 1; width <= ahead; width *= 2) {
        double error = 0;
        for (Index i = ahead; i + ahead <= count; ++i)
            error += std::norm(mean(i - width, i) - mean(i, i + ahead));
        best = std::min(best, {error, width});
    }
    SignalValues anchors;
    for (std::size_t corner = 0; corner < corners.size(); corner += 2) {
        const Index begin = corners[corner];
        const Index end = corners[corner + 1] + 1;
        const Index width = std::min(best.second, end - begin);
        anchors.insert(anchors.end(), {mean(begin, begin + width), mean(end - width, end)});
    }
    return anchors;
}

/// Hermite's cubic, with slopes that cannot make it overshoot far.
std::complex<double> cubicThrough(std::span<const double> positions, std::span<const std::complex<double>> values,
                                  Index before, double position) {
    const Index last = std::ssize(positions) - 1;
    const Index after = std::min(before + 1, last);
    const double span = positions[after] - positions[before];
    if (!(span > 0))
        return values[before];
    const auto riseAt = [&](Index i) {
        const Index from = std::max<Index>(i - 1, 0);
        const Index to = std::min(i + 1, last);
        return (values[to] - values[from]) * (span / (positions[to] - positions[from]));
    };
    const double x = (position - positions[before]) / span;
    const std::complex<double> rise = values[after] - values[before];
    return values[before] + x * (rise + (1 - x) * ((1 - x) * (riseAt(before) - rise) + x * (rise - riseAt(after))));
}

/// Fills the grid points [begin, end) from the samples around them.
class PieceFitter {
public:
    PieceFitter(Samples samples, double typical, Index begin, Index end, const Progress& progress)
        : m_samples(std::move(samples)), m_positions(m_samples.positions), m_typical(typical), m_begin(begin),
          m_end(end), m_last(m_samples.size() - 1) {
        double covered = 0;
        double longest = 0;
        m_corners.push_back(0);
        for (Index i = 0; i < m_last; ++i) {
            longest = std::max(longest, intervalAfter(i));
            if (isLong(intervalAfter(i)))
                m_corners.insert(m_corners.end(), {i, i + 1});
            else
                covered += intervalAfter(i);
        }
        m_corners.push_back(m_last);
        // Two or three stretches cannot tell close tones from one that changed in between.
        const double record = m_corners.size() < 8 ? covered : m_positions.back() - m_positions.front();
        const double resolution = 0.9 / std::max(record, 1.0);
        m_bands.resize(end - begin);
        const bool triesBands = 3 * longest < m_samples.span() && m_samples.size() >= 64;
        if (triesBands) {
            m_fit = findTones(m_samples, {resolution, mostTonesInAPiece, true});
            takeOutBands(progress);
        }
        // Bands that die away in a gap that is much of the record would take their power with them.
        if (!triesBands || (8 * longest > m_samples.span() && !bandsLastThroughGaps())) {
            m_fit = findTones(m_samples, {resolution, mostTonesInAPiece});
            std::ranges::fill(m_bands, 0);
        }
        m_wander = wanderingPart(m_positions, m_fit.residual);
        for (SignalValues* values : {&m_wander, &m_fit.residual})
            std::ranges::transform(*values, m_fit.drift, values->begin(), std::plus());
        m_anchors = anchorsAt(m_corners, m_fit.residual, std::llround(longest / typical));
    }

    void writeTo(GridSignal& signal) const {
        Index before = 0;
        std::size_t corner = 0;
        for (Index point = m_begin; point < m_end; ++point) {
            const auto exact = static_cast<double>(point);
            const double position = std::clamp(exact, m_positions.front(), m_positions.back());
            while (before + 1 < m_last && m_positions[before + 1] <= position)
                ++before;
            while (corner + 2 < m_corners.size() && m_corners[corner + 1] <= before)
                ++corner;
            const Index after = std::min(before + 1, m_last);
            const double gap = exact < position   ? position - static_cast<double>(m_begin) + 1
                               : exact > position ? static_cast<double>(m_end) - position
                                                  : m_positions[after] - m_positions[before];
            const bool isAtSample =
                std::min(std::abs(exact - m_positions[before]), std::abs(exact - m_positions[after])) <= 0.5;
            const bool isInLongGap = isLong(gap) && !isAtSample;
            const auto curve = [&](const SignalValues& values) {
                return isLong(gap) ? values[position - m_positions[before] <= 0.5 ? before : after]
                                   : cubicThrough(m_positions, values, before, position);
            };
            const std::complex<double> model = m_fit.model.valueAt(exact) + m_bands[point - m_begin];
            const std::complex<double> base = baseAt(corner, position);
            signal.steady[point] = model + base;
            signal.noise[point] = isInLongGap ? 0 : curve(m_wander) - base;
            signal.filled[point] = model + (isInLongGap ? base : curve(m_fit.residual));
            signal.coverage[point] = isInLongGap ? Coverage::LongGap : Coverage::Sampled;
            if (m_typical < 1.5 && (isAtSample || gap < 1.9 * m_typical))
                signal.measured[point] = signal.filled[point];
        }
        writeSamplesTo(signal);
    }

private:
    bool isLong(double interval) const { return interval > 8 * m_typical; }
    double intervalAfter(Index i) const { return m_positions[i + 1] - m_positions[i]; }

    void takeOutBands(const Progress& progress) {
        // The room after the samples leaves their ends free.
        const Index origin = m_begin - GridTaps::reach;
        const Index length = nextFastLength(2 * (m_end - origin + GridTaps::reach));
        const GridTaps taps(m_positions, static_cast<double>(origin));
        const auto spread = [&](const SignalValues& values) {
            Array grid = Array::zeros(m_samples.isReal ? DType::Float64 : DType::Complex128, {length});
            taps.spread(values, grid);
            return grid;
        };
        const auto sample = [&](const Array& grid) { return spread(taps.read(grid)); };
        const Array bands = pursueBands(spread(m_fit.residual), sample, m_fit.aliasShare, progress);
        std::ranges::transform(m_fit.residual, taps.read(bands), m_fit.residual.begin(), std::minus());
        bands.sliced({{m_begin - origin, m_end - origin}}).copyTo(Array::wrap(m_bands.data(), {m_end - m_begin}));
    }

    bool bandsLastThroughGaps() const {
        double inGaps = 0;
        double gapPoints = 0;
        const auto power = [](std::complex<double> value) { return std::norm(value); };
        for (std::size_t corner = 1; corner + 2 < m_corners.size(); corner += 2) {
            const auto first = m_bands.begin() + (std::llround(m_positions[m_corners[corner]]) - m_begin);
            const auto last = m_bands.begin() + (std::llround(m_positions[m_corners[corner + 1]]) - m_begin);
            inGaps += std::transform_reduce(first, last, 0.0, std::plus(), power);
            gapPoints += static_cast<double>(last - first);
        }
        const double all = std::transform_reduce(m_bands.begin(), m_bands.end(), 0.0, std::plus(), power);
        return inGaps * static_cast<double>(m_bands.size()) >= 0.3 * all * gapPoints;
    }

    /// The line through the anchors, about which the rest counts as noise.
    std::complex<double> baseAt(std::size_t corner, double position) const {
        const double from = m_positions[m_corners[corner]];
        const double span = m_positions[m_corners[corner + 1]] - from;
        return m_anchors[corner] +
               (m_anchors[corner + 1] - m_anchors[corner]) * (span > 0 ? (position - from) / span : 0);
    }

    /// White noise cannot be interpolated without losing its upper frequencies. Each sample's is put where it was
    /// measured instead, with the energy of the whole time that the sample stands for.
    void writeSamplesTo(GridSignal& signal) const {
        SignalValues noise(m_samples.size());
        const auto halfAfter = [&](Index i) {
            return (i < 0 || i == m_last || isLong(intervalAfter(i)) ? m_typical : intervalAfter(i)) / 2;
        };
        for (Index i = 0; i <= m_last && std::llround(m_positions[i]) < m_end; ++i) {
            noise[i] = (m_fit.residual[i] - m_wander[i]) * std::sqrt(halfAfter(i - 1) + halfAfter(i));
            const Index nearest = std::llround(m_positions[i]);
            if (m_positions[i] == static_cast<double>(nearest))
                signal.filled[nearest] = signal.measured[nearest] = m_samples.values[i];
            else if (m_typical >= 1.5)
                signal.measured[nearest] = m_samples.values[i];
        }
        GridTaps(m_positions, static_cast<double>(m_begin))
            .spread(noise, Array::wrap(signal.noise.data() + m_begin, {m_end - m_begin}));
    }

    Samples m_samples;
    const std::vector<double>& m_positions;
    double m_typical;
    Index m_begin;
    Index m_end;
    Index m_last;
    /// The first and last sample of each stretch between long gaps.
    std::vector<Index> m_corners;
    FoundTones m_fit;
    SignalValues m_bands;
    SignalValues m_wander;
    SignalValues m_anchors;
};

} // namespace

GridSignal putOnGrid(const Samples& samples, Index length, const Progress& progress) {
    const std::vector<double>& positions = samples.positions;
    const double typical = typicalInterval(positions);
    double longest = std::max(positions.front(), static_cast<double>(length) - positions.back());
    for (Index i = 1; i < samples.size(); ++i)
        longest = std::max(longest, positions[i] - positions[i - 1]);
    // A tone must be seen for far longer than it is to be carried.
    const Index pieces =
        std::max<Index>(1, samples.size() / std::max(samplesInAPiece, static_cast<Index>(16 * longest / typical)));

    GridSignal signal{SignalValues(length), SignalValues(length), SignalValues(length),
                      SignalValues(length, {NAN, NAN}), std::vector(length, Coverage::Complete)};
    parallelFor(pieces, 64 * samplesInAPiece, [&](Index firstPiece, Index endPiece) {
        for (Index piece = firstPiece; piece < endPiece; ++piece) {
            progress.throwIfCancelled();
            // Each piece ends on the first sample of the next, so that they meet.
            const Index first = piece * samples.size() / pieces;
            const Index next = (piece + 1) * samples.size() / pieces;
            const Index stop = std::min(next + 1, samples.size());
            const Index begin = piece == 0 ? 0 : std::llround(positions[first]);
            const Index end = piece + 1 == pieces ? length : std::llround(positions[next]);
            bool isComplete = end - begin == next - first;
            for (Index i = first; i < next && isComplete; ++i)
                isComplete = positions[i] == static_cast<double>(begin + i - first);
            if (isComplete) {
                for (SignalValues* part : {&signal.steady, &signal.filled, &signal.measured})
                    std::copy_n(samples.values.begin() + first, next - first, part->begin() + begin);
                continue;
            }
            PieceFitter({{positions.begin() + first, positions.begin() + stop},
                         {samples.values.begin() + first, samples.values.begin() + stop},
                         samples.isReal},
                        typical, begin, end, progress)
                .writeTo(signal);
        }
    });
    return signal;
}

} // namespace fftx
