#include "backends/tiled/ShapeChoice.h"

#include "backends/tiled/Exchange.h"
#include "core/Lengths.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fftx::tiled {
namespace {

using Deal = std::vector<PerAxis>;

constexpr Index largestRadix = 32;

/// Every way to deal the points into this many stages, none of which is above `most` or tiny.
void addDeals(const PerAxis& left, int stages, Index most, Deal& deal, std::vector<Deal>& deals) {
    constexpr std::size_t mostDeals = 1500;
    if (stages == 0)
        return deals.push_back(deal);
    const double least = static_cast<double>(productOf(left)) / std::pow(most, stages - 1);
    for (Index x = most; x >= 1; --x) {
        for (Index y = most / x; y >= 1 && left[0] % x == 0; --y) {
            for (Index z = most / x / y; z >= 1 && left[1] % y == 0 && deals.size() < mostDeals; --z) {
                if (left[2] % z != 0 || static_cast<double>(x * y * z) < least || (x * y * z == 1 && !deal.empty()))
                    continue;
                deal.push_back({x, y, z});
                addDeals({left[0] / x, left[1] / y, left[2] / z}, stages - 1, most, deal, deals);
                deal.pop_back();
            }
        }
    }
}

/// The largest primes first, each to the smallest stage so far. Empty if a stage would be above `most`.
Deal evenDeal(const PerAxis& spans, int stages, Index most) {
    std::vector<std::pair<Index, int>> primes;
    for (int axis = 0; axis < mostAxes; ++axis) {
        for (const Index prime : primeFactors(spans.at(axis)))
            primes.emplace_back(prime, axis);
    }
    std::ranges::sort(primes, std::greater());
    Deal deal(stages, ones);
    for (const auto& [prime, axis] : primes)
        std::ranges::min_element(deal, {}, productOf)->at(axis) *= prime;
    return productOf(std::ranges::max(deal, {}, productOf)) <= most ? deal : Deal();
}

/// Those of the fewest stages, and of one more with smaller radices.
std::vector<Deal> dealsOf(const PerAxis& spans, Look look) {
    int stages = 1;
    while (evenDeal(spans, stages, largestRadix).empty())
        ++stages;
    std::vector<Deal> deals{evenDeal(spans, stages, largestRadix), evenDeal(spans, stages + 1, largestRadix)};
    for (int count = std::max(1, stages - 1); count <= stages + 1 && look == Look::Thorough; ++count) {
        const Index even = productOf(std::ranges::max(deals[1], {}, productOf));
        std::vector<Deal> more;
        Deal deal;
        addDeals(spans, count, count > stages ? std::max<Index>(even, 16) : largestRadix, deal, more);
        deals.insert(deals.end(), more.begin(), more.end());
    }
    // Short rows need stages that only rearrange, as each item would otherwise read or write a row of its own.
    if (stages <= 2) {
        for (const auto& [before, after] : {std::pair(1, 0), std::pair(0, 1), std::pair(1, 1)}) {
            Deal& deal = deals.emplace_back(deals.front());
            deal.insert(deal.begin(), before, ones);
            deal.insert(deal.end(), after, ones);
        }
    }
    return deals;
}

/// The shortest few lengths that hold a chirp's convolution, and the power of two.
std::vector<Index> paddingsOf(Index least, Look look) {
    std::vector<Index> lengths{nextPowerOfTwo(least)};
    const std::size_t count = look == Look::Quick ? 3 : 7;
    for (Index next = nextFastLength(least); next < lengths.front() && lengths.size() < count;
         next = nextFastLength(next + 1))
        lengths.push_back(next);
    return lengths;
}

class ShapeSearch {
public:
    ShapeSearch(const Crossing& crossing, const Machine& machine) : m_crossing(crossing), m_machine(machine) {}

    /// Tries each useful count of columns, with work items for all the lanes of a stage or an even share of them.
    void tryWidths(TileShape shape, Look look) {
        const Index all = m_crossing.inner[columnAxis].size;
        const Index span = productOf(shape.spans());
        const Index worthALook = std::min<Index>(512, mostPointsOfTile(m_crossing.precision, m_machine.limits) / 4);
        for (Index columns = 1; columns < 2 * all && span * columns <= mostTilePoints; columns *= 2) {
            // Few columns are shared evenly among the tiles, unless that would spoil their alignment.
            const Index tiles = (all + columns - 1) / columns;
            shape.columns = tiles <= 4 && all % 4 != 0 ? (all + tiles - 1) / tiles : std::min(columns, all);
            if (look == Look::Thorough || shape.points() >= worthALook || columns >= all)
                tryItems(shape, look);
        }
    }

    void tryItems(TileShape shape, Look look) {
        const Index widest = productOf(std::ranges::max(shape.stages, {}, productOf));
        std::vector<Index> counts;
        for (const PerAxis& radices : shape.stages) {
            const Index values = productOf(radices);
            const Index lanes = shape.points() / values;
            const Index fewestTurns = (lanes + m_machine.limits.items - 1) / m_machine.limits.items;
            const Index turns = std::max(fewestTurns, widest / values);
            for (const Index share : {turns, 2 * turns, std::max(turns, 16 / values)}) {
                counts.push_back((lanes + share - 1) / share);
                if (look == Look::Quick)
                    break;
            }
        }
        std::ranges::sort(counts);
        counts.erase(std::unique(counts.begin(), counts.end()), counts.end());
        for (const Index items : counts) {
            shape.items = items;
            if (!misfitOf(shape, m_crossing, m_machine.limits))
                m_found.push_back({shape, costOf(m_crossing, shape, m_machine)});
        }
    }

    /// The best shapes so far, without repeats.
    std::vector<Costed<TileShape>> leaders(std::size_t count) {
        std::ranges::stable_sort(m_found, {}, &Costed<TileShape>::cost);
        std::vector<Costed<TileShape>> best;
        for (auto next = m_found.begin(); next != m_found.end() && best.size() < count; ++next) {
            if (std::ranges::count(best, next->choice, &Costed<TileShape>::choice) == 0)
                best.push_back(*next);
        }
        return best;
    }

private:
    const Crossing& m_crossing;
    const Machine& m_machine;
    std::vector<Costed<TileShape>> m_found;
};

/// Each deal of the radices, with no width yet.
std::vector<TileShape> stagingsOf(const Crossing& crossing, Look look) {
    const PerAxis parts{crossing.inner[0].size, crossing.inner[1].size, crossing.inner[2].size};
    const Index points = productOf(parts);
    const bool chirps = largestPrimeFactor(points) > largestRadixPrime;
    std::vector<TileShape> shapes;
    if (chirps && std::ranges::max(parts) != points)
        return shapes;
    for (const Index span : chirps ? paddingsOf(crossing.chirpReach().leastPadded(), look) : std::vector{points}) {
        PerAxis spans = parts;
        if (chirps)
            *std::ranges::max_element(spans) = span;
        for (Deal& deal : dealsOf(spans, look))
            shapes.push_back({.stages = std::move(deal), .chirped = chirps ? points : 0});
    }
    return shapes;
}

} // namespace

Index mostPointsOfTile(Precision precision, const GroupLimits& limits) {
    const Index exchanged = std::min(mostExchangedPoints(precision, limits.localBytes), limits.items * largestRadix);
    return std::clamp(exchanged, largestRadix, mostTilePoints);
}

Index mostChirpedPoints(Precision precision, const GroupLimits& limits) {
    return static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(mostPointsOfTile(precision, limits)))) / 2;
}

std::vector<Costed<TileShape>> chooseShapes(const Crossing& crossing, const Machine& machine, Look look) {
    ShapeSearch search(crossing, machine);
    for (const TileShape& shape : stagingsOf(crossing, Look::Quick))
        search.tryWidths(shape, look);
    std::vector<Costed<TileShape>> rough = search.leaders(1);
    if (look == Look::Quick || rough.empty())
        return rough;

    // All deals are compared at the best width so far, and then the best of them at all widths.
    for (TileShape& shape : stagingsOf(crossing, look)) {
        shape.columns = rough.front().choice.columns;
        search.tryItems(shape, Look::Quick);
    }
    constexpr std::size_t finalists = 24;
    for (const Costed<TileShape>& finalist : search.leaders(finalists))
        search.tryWidths(finalist.choice, look);
    return search.leaders(8 * finalists);
}

} // namespace fftx::tiled
