#include "backends/tiled/Indexing.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx::tiled {
namespace {

/// (firstLane + item) / below % size, written so that turns differ only in the constant wherever they can.
Linear digitOfLane(const Turn& turn, Index below, Index size) {
    const Index start = turn.firstLane % (below * size);
    const Index first = start / below;
    const Index last = (start + turn.laneCount - 1) / below;
    if (first == last || size == 1)
        return {.offset = first};
    const Index kept = last < size ? start % below : start;
    return {fmt::format("{}{}{}", kept > 0 ? fmt::format("(item + {})", kept) : "item",
                        below > 1 ? fmt::format(" / {}", below) : "", last < size ? "" : fmt::format(" % {}", size)),
            last < size ? first : 0, last < size ? last - first : size - 1};
}

Linear sumOfLanes(const Turn& turn, const Turn::Weights& weights) {
    const std::vector<int>& lanes = turn.visit.lanes;
    Linear sum;
    Index below = 1;
    for (auto lane = lanes.begin(); lane != lanes.end();) {
        const Index weight = weights(*lane);
        Index size = turn.tile.digits[*lane].size;
        // Digits that continue each other need not be taken apart.
        for (++lane; lane != lanes.end() && weights(*lane) == weight * size; ++lane)
            size *= turn.tile.digits[*lane].size;
        sum.add(digitOfLane(turn, below, size), weight);
        below *= size;
    }
    return sum;
}

Linear imageOf(const Linear& index, Index size, bool wraps) {
    if (!index.varies())
        return {.offset = wraps ? (size - index.offset) % size : size - index.offset};
    if (wraps && index.offset == 0)
        return {fmt::format("negated({}, {})", index.lane, size), 0, size - 1};
    return {fmt::format("({} - ({}))", index.largestLane, index.lane), size - index.offset - index.largestLane,
            index.largestLane};
}

} // namespace

void Linear::add(const Linear& term, Index weight) {
    offset += term.offset * weight;
    largestLane += term.largestLane * weight;
    if (!term.varies() || weight == 0)
        return;
    const std::string product = weight == 1 ? term.lane : fmt::format("({}) * {}u", term.lane, weight);
    lane = varies() ? lane + " + " + product : product;
}

void Linear::subtract(Index amount, Index fromOffset) {
    const Index fromLane = varies() ? std::max<Index>(0, amount - fromOffset) : 0;
    offset -= amount - fromLane;
    if (fromLane > 0)
        lane = fmt::format("(int)({}) - {}", lane, fromLane);
}

std::string Linear::text() const {
    if (!varies())
        return fmt::format("{}u", offset);
    return offset == 0 ? fmt::format("({})", lane) : fmt::format("({} + {}u)", lane, offset);
}

std::string Linear::in(const std::string& array) const {
    return varies() ? fmt::format("({} + ({}))[{}]", array, lane, offset) : fmt::format("{}[{}]", array, offset);
}

std::string Turn::name(Index cell) const {
    return fmt::format("v{}", firstVariable + cell);
}

Linear Turn::sum(Index cell, const Weights& weights, bool wraps) const {
    const bool isImage = visit.mirrors && cell == 1;
    Linear sum = isImage ? Linear() : sumOfLanes(*this, weights);
    for (const int digit : visit.cells)
        sum.offset += digitOf(cell, digit) * weights(digit);
    if (visit.middleDigit >= 0)
        sum.offset += crossing.inner[0].size / 2 * weights(visit.middleDigit);
    for (const int digit : isImage ? visit.lanes : std::vector<int>()) {
        const int axis = tile.digits[digit].axis;
        const Linear own = along(axis, 0);
        sum.add(axis == columnAxis ? own : imageOf(own, crossing.inner.at(axis).size, wraps || axis > 0),
                weights(digit));
    }
    return sum;
}

Linear Turn::along(int axis, Index cell, Index Digit::*weight) const {
    return sum(cell, [&](int number) {
        const Digit& digit = tile.digits[number];
        return digit.axis == axis ? digit.*(weight != nullptr ? weight : visit.weight) : 0;
    });
}

Index Turn::digitOf(Index cell, int digit) const {
    for (auto faster = visit.cells.begin(); *faster != digit; ++faster)
        cell /= tile.digits[*faster].size;
    return cell % tile.digits[digit].size;
}

} // namespace fftx::tiled
