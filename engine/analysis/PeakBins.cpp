#include "analysis/PeakBins.h"

#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>
#include <queue>

namespace fftx {
namespace {

/// Calls `visit` with the bin itself and each one that touches it.
template <class Visit>
void forEachBinAround(const Shape& bin, const Visit& visit) {
    const Shape around(bin.size(), 3);
    Shape steps(bin.size());
    Shape neighbour = bin;
    do {
        for (std::size_t axis = 0; axis < bin.size(); ++axis)
            neighbour[axis] = bin[axis] + steps[axis] - 1;
        visit(neighbour);
    } while (advance(steps, around));
}

std::vector<double> meanPowers(const Spectra& spectra) {
    const Index count = spectra.binCount();
    const Index segments = spectra.segments();
    std::vector<double> powers(spectra.members() * count);
    parallelFor(std::ssize(powers), segments, [&](Index begin, Index end) {
        for (Index first = begin; first < end;) {
            const Index length = std::min(end - first, count - first % count);
            for (Index segment = 0; segment < segments; ++segment) {
                const std::complex<double>* bins = spectra.binsOf(first / count, segment) + first % count;
                for (Index i = 0; i < length; ++i)
                    powers[first + i] += std::norm(bins[i]) / static_cast<double>(segments);
            }
            first += length;
        }
    });
    return powers;
}

/// The strongest neighbour's share of the bin's level; unset if the bin is no maximum.
std::optional<double> shareOfNeighbours(const Spectra& spectra, const double* powers, Index offset) {
    const Shape bin = positionAt(spectra.storedShape(), offset);
    Shape negated = bin;
    std::ranges::transform(bin, negated.begin(), std::negate());
    const Index twin = spectra.isReal ? spectra.cellOf(negated).offset : offset;
    double highest = 0;
    double lowest = HUGE_VAL;
    bool losesTie = twin < offset;
    forEachBinAround(bin, [&](const Shape& neighbour) {
        const Index other = spectra.cellOf(neighbour).offset;
        if (other == 0 || other == offset || other == twin)
            return;
        highest = std::max(highest, powers[other]);
        lowest = std::min(lowest, powers[other]);
        losesTie |= powers[other] == powers[offset] && other < offset;
    });
    const bool isFlat = lowest < HUGE_VAL && lowest > powers[offset] * (1 - 2e-5);
    if (highest > powers[offset] || losesTie || isFlat)
        return std::nullopt;
    return std::sqrt(highest / powers[offset]);
}

} // namespace

std::vector<PeakBin> strongestPeakBins(const Spectra& spectra, std::size_t count, double floor) {
    const std::vector<double> powers = meanPowers(spectra);
    const Shape shape = spectra.storedShape();
    const Index binCount = spectra.binCount();
    const auto isStronger = [](const PeakBin& a, const PeakBin& b) { return a.level > b.level; };
    std::priority_queue<PeakBin, std::vector<PeakBin>, decltype(isStronger)> weakestOnTop(isStronger);
    double threshold = floor * floor;
    for (Index at = 0; at < std::ssize(powers); ++at) {
        const double power = powers[at];
        if (!(power > threshold) || std::isinf(power) || at % binCount == 0)
            continue;
        // A quick look along one axis spares slopes the full test.
        const Index offset = at % binCount;
        const Index index = offset % shape.back();
        if (index > 1 && index + 1 < shape.back() && (powers[at - 1] > power || powers[at + 1] > power))
            continue;
        const std::optional<double> share = shareOfNeighbours(spectra, &powers[at - offset], offset);
        if (!share)
            continue;
        weakestOnTop.push({at / binCount, positionAt(shape, offset), std::sqrt(power), *share});
        if (weakestOnTop.size() > count) {
            weakestOnTop.pop();
            threshold = std::pow(weakestOnTop.top().level, 2);
        }
    }
    std::vector<PeakBin> found(weakestOnTop.size());
    for (; !weakestOnTop.empty(); weakestOnTop.pop())
        found[weakestOnTop.size() - 1] = weakestOnTop.top();
    return found;
}

bool risesBesideDc(const Spectra& spectra, Index member, const std::vector<double>& place) {
    // Without a window, the offset stays in its own bin, and says nothing about the next. That one must then stand
    // out more than the first bin of a ramp, which is twice the second.
    const bool isWindowed = spectra.windows[0].kind != WindowKind::None;
    Shape nearest(place.size());
    std::ranges::transform(place, nearest.begin(), [](double bins) { return std::llround(bins); });
    bool rises = false;
    forEachBinAround(nearest, [&](const Shape& bin) {
        const double level = spectra.levelAt(member, bin);
        bool isTop = spectra.cellOf(bin).offset != 0;
        forEachBinAround(bin, [&](Shape neighbour) {
            if (spectra.cellOf(neighbour).offset != 0 || isWindowed) {
                isTop &= neighbour == bin || spectra.levelAt(member, neighbour) <= level * (1 + 1e-9);
                return;
            }
            std::ranges::transform(bin, neighbour.begin(), [](Index index) { return 2 * index; });
            isTop &= level > 2.2 * spectra.levelAt(member, neighbour);
        });
        rises |= isTop;
    });
    return rises;
}

} // namespace fftx
