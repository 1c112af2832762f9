#pragma once

#include "backends/tiled/Tile.h"

#include <functional>

namespace fftx::tiled {

/// An index in a kernel: an expression of the work item's number `item`, and a constant.
struct Linear {
    std::string lane = "0";
    Index offset = 0;
    Index largestLane = 0;

    bool varies() const { return lane != "0"; }
    void add(const Linear& term, Index weight);
    /// Takes up to `fromOffset` of the amount from the constant, and the rest from the expression.
    void subtract(Index amount, Index fromOffset);
    /// The whole of it, in brackets.
    std::string text() const;
    /// The element of an array, with the constant kept apart so that it becomes part of the instruction.
    std::string in(const std::string& array) const;
};

/// The values that the work items hold in one turn of a visit.
struct Turn {
    /// Gives a digit's weight by its number.
    using Weights = std::function<Index(int)>;

    const Crossing& crossing;
    const Tile& tile;
    const Visit& visit;
    /// The lanes that it takes, one for each item.
    Index firstLane = 0;
    Index laneCount = 0;
    Index firstVariable = 0;

    /// The variable that holds a cell.
    std::string name(Index cell) const;
    /// The sum of a cell's digits times their weights. The image of bin 0 on axis 0 is the last bin, unless it `wraps`.
    Linear sum(Index cell, const Weights& weights, bool wraps = false) const;
    /// The index along one axis, by the visit's own weights or others.
    Linear along(int axis, Index cell, Index Digit::*weight = nullptr) const;
    /// The value of one of the visit's cell digits.
    Index digitOf(Index cell, int digit) const;
};

} // namespace fftx::tiled
