#include "backends/tiled/Exchange.h"

#include "compute/opencl/Cl.h"
#include "core/DTypes.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace fftx::tiled {
namespace {

/// All banks together.
constexpr Index bankRowBytes = 128;

/// The tile as an array in local memory. Each digit is a multiple of the index of one dimension.
struct LocalArray {
    std::vector<Index> sizes;
    std::vector<int> dimensionOf;
    std::vector<Index> multipleOf;
    /// The dimension of which only one piece is held; negative if there is none.
    int cut = -1;
    Index pieceCount = 1;
};

/// Each digit is a dimension of its own, unless mirror images must be found, which takes whole axes.
LocalArray localArrayOf(const Crossing& crossing, const Tile& tile, const Visit& first, const Visit& second) {
    LocalArray array{{}, std::vector(tile.digits.size(), 0), std::vector<Index>(tile.digits.size(), 0)};
    for (const auto* digits : {&first.lanes, &first.cells}) {
        for (const int digit : *digits) {
            array.dimensionOf[digit] = second.mirrors ? tile.digits[digit].axis : static_cast<int>(array.sizes.size());
            array.multipleOf[digit] = second.mirrors ? tile.digits[digit].*first.weight : 1;
            array.sizes.push_back(tile.digits[digit].size);
        }
    }
    if (second.mirrors) {
        array.sizes.assign(columnAxis + 1, 1);
        for (const int digit : second.lanes) {
            const int axis = tile.digits[digit].axis;
            array.dimensionOf[digit] = axis;
            array.multipleOf[digit] = 1;
            array.sizes[axis] = axis == 0 ? crossing.inner[0].size : tile.digits[digit].size;
        }
    }
    return array;
}

/// Cutting the slowest of the lanes lets neighbouring work items take the same turn.
void cutToFit(LocalArray& array, const Visit& visit, Index room) {
    const Index points = std::reduce(array.sizes.begin(), array.sizes.end(), Index{1}, std::multiplies());
    if (points <= room)
        return;
    for (const auto* digits : {&visit.cells, &visit.lanes}) {
        for (const int digit : *digits) {
            if (array.sizes[array.dimensionOf[digit]] > 1)
                array.cut = array.dimensionOf[digit];
        }
    }
    Index& length = array.sizes.at(array.cut);
    const Index longest = room / (points / length);
    array.pieceCount = (length + longest - 1) / longest;
    length = (length + array.pieceCount - 1) / array.pieceCount;
}

Index realsWithin(Precision precision, Index localBytes) {
    return std::max<Index>(0, localBytes - GroupLimits::reservedBytes) / elementBytes(realType(precision));
}

class BankSearch {
public:
    BankSearch(const Tile& tile, LocalArray array, Index banks, Index room)
        : m_tile(tile), m_array(std::move(array)), m_banks(banks), m_room(room) {}

    /// Notes the indices that the first few rows of work items use.
    void addAccesses(const Visit& visit) {
        constexpr Index rows = 6;
        for (Index lane = 0; lane < std::min(visit.laneCount, rows * m_banks); ++lane) {
            if (lane % m_banks == 0)
                m_rows.emplace_back();
            std::vector<Index>& indices = m_rows.back().emplace_back(m_array.sizes.size());
            Index left = lane;
            for (const int digit : visit.lanes) {
                indices[m_array.dimensionOf[digit]] += left % m_tile.digits[digit].size * m_array.multipleOf[digit];
                left /= m_tile.digits[digit].size;
            }
        }
    }

    /// The dimensions in the order of a visit's lanes, and then the others.
    std::vector<int> orderOf(const Visit& visit) const {
        std::vector<int> order(m_array.sizes.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](int dimension) {
            return std::ranges::find(visit.lanes, dimension, [&](int digit) { return m_array.dimensionOf[digit]; });
        });
        return order;
    }

    /// Changes the padding before one dimension at a time, for as long as that helps.
    void tryOrder(std::vector<int> order) {
        std::stable_partition(order.begin(), order.end(), [&](int dimension) { return dimension != m_array.cut; });
        std::vector<Index> pads(order.size());
        Exchange best = laidOut(order, pads);
        for (bool improves = true; improves && best.conflicts > 1;) {
            const std::vector<Index> before = pads;
            for (std::size_t i = 1; i < order.size(); ++i) {
                for (std::vector<Index> tried = pads; ++tried[i] < m_banks;) {
                    if (Exchange next = laidOut(order, tried); isBetter(next, best)) {
                        best = std::move(next);
                        pads = tried;
                    }
                }
            }
            improves = pads != before;
        }
        if (m_best.size == 0 || isBetter(best, m_best))
            m_best = best;
    }

    bool isSolved() const { return m_best.size > 0 && m_best.conflicts <= 1; }

    Exchange result() const {
        Exchange exchange{{}, m_best.size, m_best.conflicts};
        for (std::size_t digit = 0; digit < m_tile.digits.size(); ++digit)
            exchange.strides.push_back(m_array.multipleOf[digit] == 0
                                           ? 0
                                           : m_best.strides[m_array.dimensionOf[digit]] * m_array.multipleOf[digit]);
        if (m_array.cut >= 0) {
            exchange.cut = {m_array.multipleOf, m_array.pieceCount, m_array.sizes[m_array.cut],
                            m_best.strides[m_array.cut]};
            for (std::size_t digit = 0; digit < m_tile.digits.size(); ++digit)
                exchange.cut->weights[digit] *= m_array.dimensionOf[digit] == m_array.cut ? 1 : 0;
        }
        return exchange;
    }

private:
    bool isBetter(const Exchange& a, const Exchange& b) const {
        return a.size <= m_room && std::pair(a.conflicts, a.size) < std::pair(b.conflicts, b.size);
    }

    /// Its strides are those of the dimensions.
    Exchange laidOut(const std::vector<int>& order, const std::vector<Index>& pads) const {
        Exchange exchange{std::vector<Index>(order.size()), 1, 0};
        for (std::size_t i = 0; i < order.size(); ++i) {
            exchange.strides[order[i]] = exchange.size + pads[i];
            exchange.size = exchange.strides[order[i]] * m_array.sizes[order[i]];
        }
        for (const auto& row : m_rows) {
            std::array<int, bankRowBytes> uses{};
            int most = 0;
            for (const std::vector<Index>& indices : row) {
                const Index at = std::inner_product(indices.begin(), indices.end(), exchange.strides.begin(), Index{0});
                most = std::max(most, ++uses.at(at & (m_banks - 1)));
            }
            exchange.conflicts += most;
        }
        exchange.conflicts /= static_cast<double>(m_rows.size());
        return exchange;
    }

    const Tile& m_tile;
    LocalArray m_array;
    Index m_banks;
    Index m_room;
    std::vector<std::vector<std::vector<Index>>> m_rows;
    Exchange m_best;
};

} // namespace

Index exchangeRounds(Index points, Precision precision, Index localBytes) {
    const Index padded = points + points / 16;
    const Index room = realsWithin(precision, localBytes);
    return 2 * padded <= room ? 1 : points <= room ? 2 : 4;
}

Index mostExchangedPoints(Precision precision, Index localBytes) {
    return realsWithin(precision, localBytes) * 2; // Any dimension can be cut into halves or less.
}

Exchange layOutExchange(const Crossing& crossing, const Tile& tile, std::size_t visit, Index unitBytes,
                        Index localBytes) {
    const Visit& first = tile.visits[visit];
    const Visit& second = tile.visits[visit + 1];
    // Much padding would leave room for fewer work groups.
    const Index roomiest = first.laneCount * first.cellCount * 5 / 4 + bankRowBytes;
    const Index room = (localBytes - GroupLimits::reservedBytes) / unitBytes;
    LocalArray array = localArrayOf(crossing, tile, first, second);
    cutToFit(array, second, room);
    BankSearch search(tile, std::move(array), bankRowBytes / unitBytes, std::min(roomiest, room));
    search.addAccesses(first);
    search.addAccesses(second);
    search.tryOrder(search.orderOf(first));
    std::vector<int> order = search.orderOf(second);
    std::minstd_rand dice;
    constexpr int mostOrders = 24;
    for (int tried = 0; tried < mostOrders && !search.isSolved(); ++tried) {
        search.tryOrder(order);
        for (std::size_t i = order.size(); i > 1; --i) // Unlike std::shuffle, this is the same everywhere.
            std::swap(order[i - 1], order[dice() % i]);
    }
    return search.result();
}

} // namespace fftx::tiled
