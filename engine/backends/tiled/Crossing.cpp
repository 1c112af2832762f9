#include "backends/tiled/Crossing.h"

#include "core/DTypes.h"

#include <algorithm>
#include <numeric>

namespace fftx::tiled {
namespace {

/// A part of an axis, or a batch axis, in all three arrays.
struct Piece {
    Index size = 1;
    /// Of its frequencies, which is less where real data is halved.
    Index binCount = 1;
    int axis = -1;
    /// Negative for a batch axis.
    int kernel = -1;
    Index sampleWeight = 1;
    Index binWeight = 1;
    Index signalStride = 0;
    Index spectrumStride = 0;
    /// Between the kernels.
    Index workStride = 0;
};

/// The first kernel has the slowest part of the samples' index, and the fastest part of the bins'.
std::vector<Piece> piecesOf(const Pass& pass, const Division& division) {
    const auto signalStride = pass.kind == Kind::C2R ? &Dim::outStride : &Dim::inStride;
    const auto spectrumStride = pass.kind == Kind::C2R ? &Dim::inStride : &Dim::outStride;
    std::vector<Piece> pieces;
    for (int axis = 0; axis < std::ssize(pass.axes); ++axis) {
        const Dim& dim = pass.axes.rbegin()[axis];
        Index done = 1;
        for (int kernel = 0; kernel < std::ssize(division.parts); ++kernel) {
            const bool isHalved = axis == 0 && kernel == 0 && pass.kind != Kind::C2C;
            const Index size = division.parts[kernel][axis] * (isHalved && division.packs ? 2 : 1);
            const Index rest = dim.length / done / size;
            if (size > 1 || isHalved)
                pieces.push_back({size, isHalved ? size / 2 + 1 : size, axis, kernel, rest, done,
                                  rest * dim.*signalStride, done * dim.*spectrumStride, done * dim.*spectrumStride});
            done *= size;
        }
    }
    for (const Dim& dim : pass.batch)
        pieces.push_back(
            {dim.length, dim.length, -1, -1, 1, 1, dim.*signalStride, dim.*spectrumStride, dim.*spectrumStride});
    return pieces;
}

/// Packs the work array in the spectrum's order, and returns its count of elements.
Index packWork(std::vector<Piece>& pieces, bool padsRuns) {
    constexpr Index lineElements = 16;
    std::vector<std::size_t> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return pieces[i].spectrumStride; });
    Index count = 1;
    for (const std::size_t i : order) {
        pieces[i].workStride = count;
        count *= pieces[i].binCount;
        if (padsRuns && i == order.front() && count > 2 * lineElements)
            count = (count + lineElements - 1) / lineElements * lineElements;
    }
    return count;
}

/// Joins neighbours that are one run on both sides, which makes for more columns and simpler addresses.
std::vector<Extent> merged(std::vector<Extent> extents) {
    std::erase_if(extents, [](const Extent& extent) { return extent.size == 1; });
    std::ranges::stable_sort(extents, {}, &Extent::near);
    const auto isAnonymous = [](const Extent& extent) { return extent.restWeight == 0 && extent.binWeight == 0; };
    std::vector<Extent> runs;
    for (const Extent& next : extents) {
        if (!runs.empty() && isAnonymous(runs.back()) && isAnonymous(next) &&
            next.near == runs.back().near * runs.back().size && next.far == runs.back().far * runs.back().size)
            runs.back().size *= next.size;
        else
            runs.push_back(next);
    }
    return runs;
}

void packPairs(Crossing& crossing) {
    Extent& row = crossing.inner[0];
    crossing.pairStride = row.near;
    row.size /= 2;
    row.near *= 2;
    const auto isEven = [](const Extent& extent) { return extent.near % 2 == 0; };
    crossing.movesPairsWhole = crossing.pairStride == 1 && std::ranges::all_of(crossing.inner, isEven) &&
                               std::ranges::all_of(crossing.outer, isEven);
}

/// The extents that a kernel transforms, and those that it leaves alone.
Crossing extentsOf(const std::vector<Piece>& pieces, int kernel, bool isLast, bool folds) {
    Crossing crossing;
    std::array<bool, mostAxes> isTwiddled{};
    std::vector<Extent> others;
    for (const Piece& piece : pieces) {
        Extent extent{kernel > piece.kernel ? piece.binCount : piece.size,
                      kernel == 0 ? piece.signalStride : piece.workStride,
                      isLast ? piece.spectrumStride : piece.workStride, piece.axis};
        if (folds && piece.axis >= 0)
            extent.binWeight = piece.binWeight;
        if (piece.kernel == kernel) {
            crossing.inner.at(piece.axis) = extent;
            crossing.rest.at(piece.axis) = piece.sampleWeight;
            isTwiddled.at(piece.axis) = true;
            continue;
        }
        if (piece.kernel > kernel && isTwiddled.at(piece.axis))
            extent.restWeight = piece.sampleWeight;
        others.push_back(extent);
    }
    crossing.outer = merged(std::move(others));
    if (!crossing.outer.empty()) {
        crossing.inner[columnAxis] = crossing.outer.front();
        crossing.outer.erase(crossing.outer.begin());
    }
    return crossing;
}

Crossing::Fold foldOf(const Pass& pass, Index period) {
    Crossing::Fold fold{period, lengthsOf(pass)};
    std::ranges::transform(pass.axes.rbegin(), pass.axes.rend(), fold.strides.begin(),
                           pass.kind == Kind::C2R ? &Dim::inStride : &Dim::outStride);
    return fold;
}

} // namespace

Index Crossing::groupCount(Index columns) const {
    Index count = (inner[columnAxis].size + columns - 1) / columns;
    for (const Extent& extent : outer)
        count *= extent.size;
    return count;
}

ChirpReach Crossing::chirpReach() const {
    const Index points = inner[0].size * inner[1].size * inner[2].size;
    return {points, samples == Samples::Real && inner[0].size > 1 ? points / 2 + 1 : points};
}

Itinerary itineraryOf(const Pass& pass, const Division& division) {
    std::vector<Piece> pieces = piecesOf(pass, division);
    const int last = static_cast<int>(division.parts.size()) - 1;
    const bool isBackwards = pass.kind == Kind::C2R;
    const bool folds = pass.kind != Kind::C2C && pieces.front().sampleWeight > 1;
    const bool cutsAnAxis =
        std::ranges::any_of(pieces, [](const Piece& piece) { return piece.axis >= 0 && piece.sampleWeight > 1; });
    const bool worksInSpectrum = !folds && (pass.inPlace ? !cutsAnAxis : !isBackwards || pass.mayDestroyInput);

    Itinerary itinerary;
    const Place signal = isBackwards ? Place::Output : Place::Input;
    const Place spectrum = isBackwards ? Place::Input : Place::Output;
    const Place work = worksInSpectrum ? spectrum : Place::Scratch;
    if (last > 0 && !worksInSpectrum)
        itinerary.scratchBytes = packWork(pieces, folds) * elementBytes(complexType(pass.precision));
    for (int kernel = 0; kernel <= last; ++kernel) {
        Crossing crossing = extentsOf(pieces, kernel, kernel == last, folds && kernel == last);
        if (kernel == 0 && pass.kind != Kind::C2C)
            crossing.samples = division.packs ? Samples::Paired : Samples::Real;
        if (crossing.samples == Samples::Paired)
            packPairs(crossing);
        if (folds && kernel == last)
            crossing.fold = foldOf(pass, pieces.front().size);
        crossing.precision = pass.precision;
        crossing.isInverse = pass.kind == Kind::C2C ? pass.direction == Direction::Inverse : isBackwards;
        crossing.runsBackwards = isBackwards;
        crossing.descends = (isBackwards ? last - kernel : kernel) % 2 == 1;
        if (kernel == 0)
            crossing.scale = pass.scale / (division.packs && !isBackwards ? 2 : 1);
        crossing.source = kernel == 0 ? signal : work;
        crossing.target = kernel == last ? spectrum : work;
        if (isBackwards)
            std::swap(crossing.source, crossing.target);
        crossing.overwrites = crossing.source == crossing.target ||
                              (pass.inPlace && crossing.source != Place::Scratch && crossing.target != Place::Scratch);
        itinerary.crossings.push_back(std::move(crossing));
    }
    return itinerary;
}

Itinerary itineraryOf(const Pass& pass, const Split& split) {
    return itineraryOf(pass, divisionOf(split, lengthsOf(pass), pass.kind != Kind::C2C).value());
}

} // namespace fftx::tiled
