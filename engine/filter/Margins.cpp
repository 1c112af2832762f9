#include "filter/Margins.h"

#include "backends/fftw/Fftw.h"
#include "compute/host/HostCompute.h"
#include "core/Lengths.h"
#include "filter/FilterTools.h"
#include "filter/Kernels.h"

#include <algorithm>
#include <numbers>

namespace fftx {
namespace {

using MarginValue = std::complex<double>;

Index quickEvenLength(Index least) {
    return 2 * nextFastLength((least + 1) / 2);
}

/// Positions along one axis whose values are to be found. The axis is a ring.
struct UnknownRun {
    int axis = 0;
    Index begin = 0;
    Index end = 0;
};

/// Finds the unknown samples of one member of a stack, by conjugate gradients. The Wiener estimate leaves a cost of
/// ratio / (|H|² + ratio) for each bin's power, which they minimise. Weighting that by the squared frequency asks for a
/// smooth original and not a small one, which would be dark at its ends.
class MarginSolver {
public:
    MarginSolver(const Array& kernel, Triple lengths, std::vector<UnknownRun> runs, double noiseRatio)
        : m_stack{1, lengths}, m_runs(std::move(runs)),
          // The condition number grows as the ratio falls. More rounds than these change nothing that can be seen.
          m_rounds(static_cast<int>(std::clamp(2 * std::pow(noiseRatio, -0.4), 12.0, 100.0))) {
        m_tools.requireRoom(m_stack, 5);
        m_samples = m_tools.allocateSamples(m_stack);
        m_bins = m_tools.allocateBins(m_stack);
        const Array response = responseOf(kernel, {m_stack, false}, Precision::Double);
        const double least = noiseRatio * peakPowerOf(response);
        const Array costs = Array::uninitialized(DType::Float64, m_stack.shape());
        std::array<std::vector<double>, 3> roughness;
        for (int axis = 0; axis < 3; ++axis) {
            for (Index bin = 0; bin < lengths[axis]; ++bin)
                roughness[axis].push_back(1 - std::cos(2 * std::numbers::pi * double(bin) / double(lengths[axis])));
        }
        const MarginValue* const bins = response.data<MarginValue>();
        double* const cost = costs.data<double>();
        for (Index i = 0; i < m_stack.size(); ++i) {
            const Triple at = placeOf(i);
            cost[i] = (roughness[0][at[0]] + roughness[1][at[1]] + roughness[2][at[2]]) * least /
                      (std::norm(bins[i]) + least);
            if (std::ranges::any_of(m_runs, [&](const UnknownRun& run) { return covers(run, at); }))
                m_unknown.push_back(i);
        }
        m_costs = m_tools.upload(costs, DType::Float64);
    }

    void fill(MarginValue* values, const Progress& progress) {
        for (const UnknownRun& run : m_runs)
            bridge(values, run);
        auto* const work = reinterpret_cast<MarginValue*>(hostAddress(m_samples.buffer));
        std::copy_n(values, m_stack.size(), work);
        applyCosts(progress);
        const std::size_t count = m_unknown.size();
        std::vector<MarginValue> residual(count);
        double size = 0;
        for (std::size_t i = 0; i < count; ++i)
            size += std::norm(residual[i] = -work[m_unknown[i]]);
        std::vector<MarginValue> direction = residual;
        const double enough = 1e-16 * size;
        for (int round = 0; round < m_rounds && size > enough; ++round) {
            std::fill_n(work, m_stack.size(), MarginValue());
            for (std::size_t i = 0; i < count; ++i)
                work[m_unknown[i]] = direction[i];
            applyCosts(progress);
            double curvature = 0;
            for (std::size_t i = 0; i < count; ++i)
                curvature += (std::conj(direction[i]) * work[m_unknown[i]]).real();
            if (!(curvature > 0))
                break;
            const double before = std::exchange(size, 0);
            for (std::size_t i = 0; i < count; ++i) {
                values[m_unknown[i]] += before / curvature * direction[i];
                size += std::norm(residual[i] -= before / curvature * work[m_unknown[i]]);
            }
            for (std::size_t i = 0; i < count; ++i)
                direction[i] = residual[i] + size / before * direction[i];
        }
    }

private:
    static bool covers(const UnknownRun& run, Triple at) { return at[run.axis] >= run.begin && at[run.axis] < run.end; }
    Triple placeOf(Index i) const {
        const Triple& lengths = m_stack.lengths;
        return {i / lengths[2] / lengths[1], i / lengths[2] % lengths[1], i % lengths[2]};
    }

    /// The first guess: straight lines between the samples on either side.
    void bridge(MarginValue* values, const UnknownRun& run) const {
        const Triple& lengths = m_stack.lengths;
        const Index stride = Triple{lengths[1] * lengths[2], lengths[2], 1}[run.axis];
        for (const Index i : m_unknown) {
            const Triple at = placeOf(i);
            if (!covers(run, at))
                continue;
            const MarginValue* const line = values + i - at[run.axis] * stride;
            const double share = double(at[run.axis] - run.begin + 1) / double(run.end - run.begin + 1);
            values[i] =
                (1 - share) * line[(run.begin - 1) * stride] + share * line[run.end % lengths[run.axis] * stride];
        }
    }

    void applyCosts(const Progress& progress) {
        progress.throwIfCancelled();
        m_tools.fft(m_stack, Direction::Forward, progress)(m_samples, m_bins);
        m_tools.operators().applyGain(m_bins, m_costs, m_bins);
        m_tools.fft(m_stack, Direction::Inverse, progress)(m_bins, m_samples);
    }

    /// On the host and in double precision, so that every device gets the same margins.
    FilterTools m_tools{{makeFftw(FftwPlanner::Estimate)}, DType::Complex128};
    Stack m_stack;
    std::vector<UnknownRun> m_runs;
    int m_rounds;
    std::vector<Index> m_unknown;
    Tensor m_costs;
    Tensor m_samples;
    Tensor m_bins;
};

Array partAlong(const Array& values, int axis, Index begin, Index end) {
    std::vector<Slice> slices(4);
    slices[axis + 1] = {begin, end};
    return values.sliced(slices);
}

} // namespace

Triple lengthsWithMargins(Triple lengths, Triple kernelLengths) {
    for (int axis = 0; axis < 3; ++axis) {
        if (kernelLengths[axis] > 1)
            lengths[axis] = quickEvenLength(lengths[axis] + std::max<Index>(2 * kernelLengths[axis], 16));
    }
    return lengths;
}

Array withLikelyMargins(const Array& samples, const Array& kernel, Triple lengths, double noiseRatio,
                        const Progress& progress) {
    const auto [batch, known] = Stack::of(samples);
    Array all = Array::zeros(samples.dtype(), Stack{batch, lengths}.shape());
    samples.copyTo(all.viewed({samples.shape(), all.layout().strides}));
    for (int axis = 0; axis < 3; ++axis) {
        const Index margin = lengths[axis] - known[axis];
        if (margin == 0)
            continue;
        // Only samples near the ends tell of the margin, so a long axis is solved on a strip that lacks its middle.
        const Index kernelLength = kernel.shape()[axis + 1];
        const Index near = std::max<Index>(48, 4 * kernelLength);
        Triple strip = lengths;
        strip[axis] = quickEvenLength(2 * near + 2 * kernelLength + margin);
        const bool isWhole = 2 * strip[axis] > lengths[axis];
        std::vector<UnknownRun> runs;
        if (isWhole)
            strip = lengths;
        else
            runs.push_back({axis, near, strip[axis] - margin - near});
        for (int open = axis; open < 3; ++open) {
            if (lengths[open] > known[open])
                runs.push_back({open, strip[open] - (lengths[open] - known[open]), strip[open]});
        }

        MarginSolver solver(kernel, strip, std::move(runs), noiseRatio);
        const Array values = Array::zeros(DType::Complex128, Stack{1, strip}.shape());
        const Index head = isWhole ? 0 : near;
        const Index tail = isWhole ? lengths[axis] : near + margin;
        const auto last = [axis](const Array& of, Index count) {
            return partAlong(of, axis, of.shape()[axis + 1] - count, of.shape()[axis + 1]);
        };
        for (Index member = 0; member < batch; ++member) {
            const Array own = all.sliced({{member, member + 1}});
            if (head > 0)
                partAlong(own, axis, 0, head).copyTo(partAlong(values, axis, 0, head));
            last(own, tail).copyTo(last(values, tail));
            solver.fill(values.data<MarginValue>(), progress);
            last(values, tail).copyTo(last(own, tail));
        }
        if (isWhole) // That has filled the margins of the later axes too.
            break;
    }
    return all;
}

} // namespace fftx
