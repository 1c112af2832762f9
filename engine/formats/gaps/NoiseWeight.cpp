#include "formats/gaps/NoiseWeight.h"

#include "core/Layouts.h"
#include "formats/gaps/Filling.h"
#include "formats/gaps/GridSignal.h"
#include "signal/Windows.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fftx {
namespace {

/// One signal's coverage, cut as the job cuts the signal.
struct CoveredSegments {
    const std::uint8_t* first;
    Index stride;
    Index hop;
    const std::vector<double>& window;

    /// For each kind of Coverage, the window's energy on it and its number of points.
    struct Tally {
        std::array<double, 3> energy{};
        std::array<Index, 3> points{};
    };
    Tally tally(Index segment) const {
        Tally sums;
        for (Index i = 0; i < std::ssize(window); ++i) {
            const std::uint8_t kind = first[(segment * hop + i) * stride];
            sums.energy[kind] += window[i] * window[i];
            ++sums.points[kind];
        }
        return sums;
    }
};

/// The factor on the noise; unset if nothing was measured. Marks the empty segments in `marks`.
std::optional<double> noiseFactor(const CoveredSegments& segments, const Array& marks) {
    constexpr auto gap = static_cast<std::size_t>(Coverage::LongGap);
    constexpr auto sampled = static_cast<std::size_t>(Coverage::Sampled);
    std::vector<CoveredSegments::Tally> tallies(marks.size());
    const auto covered = [&](const auto& tally) { return std::ssize(segments.window) - tally.points[gap]; };
    Index best = 0;
    for (Index segment = 0; segment < marks.size(); ++segment)
        best = std::max(best, covered(tallies[segment] = segments.tally(segment)));
    if (best == 0)
        return std::nullopt;
    double lost = 0;
    double kept = 0;
    for (Index segment = 0; segment < marks.size(); ++segment) {
        const bool isEmpty = 4 * covered(tallies[segment]) < 3 * best;
        marks.at<std::uint8_t>({segment}) = isEmpty ? 1 : 0;
        lost += isEmpty ? 0 : tallies[segment].energy[gap];
        kept += isEmpty ? 0 : tallies[segment].energy[sampled];
    }
    return kept > 0 ? std::sqrt(1 + lost / kept) : 1;
}

void addWeighted(const Array& steady, const Array& noise, double factor, const Array& target) {
    const Array sum = steady.copy(DType::Complex128);
    const Array added = noise.copy(DType::Complex128);
    auto* const values = sum.data<std::complex<double>>();
    std::transform(values, values + sum.size(), added.data<std::complex<double>>(), values,
                   [=](std::complex<double> a, std::complex<double> b) { return a + factor * b; });
    sum.copyTo(target);
}

} // namespace

Dataset weightedForSpectrum(const Job& job, const MendedData& mended) {
    const ResolvedJob resolved = resolveJob(job);
    const int axis = mended.signalAxis;
    const bool hasSegments = resolved.segmentAxis >= 0;
    Dataset data = job.data;
    if (resolved.spec.axes != std::vector{hasSegments ? axis + 1 : axis})
        return data;

    std::vector<Slice> slices = job.prepare.slice;
    slices.resize(data.values.rank());
    const Slice along = std::exchange(slices[axis], {});
    const Index length = resolved.source.shape()[resolved.spec.axes[0]];
    const std::vector<double> window = windowWeights(job.prepare.window, length);
    Shape lines = data.values.shape();
    lines[axis] = hasSegments ? resolved.source.shape()[axis] : 1;
    const Array marks = Array::zeros(DType::UInt8, lines);
    lines[axis] = 1;
    data.values = Array::uninitialized(data.values.dtype(), data.values.shape());
    bool isAnyMeasured = false;
    Shape start(lines.size());
    do {
        const Array coverage = lineOf(mended.coverage, axis, start).sliced({along});
        const std::optional<double> factor = noiseFactor({coverage.data<std::uint8_t>(), coverage.layout().strides[0],
                                                          length - job.prepare.overlap.value_or(length / 2), window},
                                                         lineOf(marks, axis, start));
        isAnyMeasured |= factor.has_value();
        addWeighted(lineOf(mended.steady, axis, start), lineOf(mended.noise, axis, start), factor.value_or(NAN),
                    lineOf(data.values, axis, start));
    } while (advance(start, lines));
    if (!isAnyMeasured)
        throw Error(ErrorCode::Usage, "The selection lies in a gap, where nothing was measured.",
                    "Select a part that holds samples.");

    if (std::ranges::count(std::span(marks.data<std::uint8_t>(), marks.size()), 1) > 0) {
        const auto sampling = std::make_shared<Sampling>(*mended.sampling);
        const Array chosen = marks.sliced(slices).copy(DType::UInt8);
        Shape shape = chosen.shape();
        shape.insert(shape.begin() + axis + 1, 1);
        sampling->emptySegments = chosen.viewed(Layout::packed(shape));
        data.sampling = sampling;
    }
    return data;
}

} // namespace fftx
