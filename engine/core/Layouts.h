#pragma once

#include <fftexplorer/Array.h>

#include <functional>

namespace fftx {

/// The offsets of the lowest element and one past the highest.
struct Extent {
    Index begin = 0;
    Index end = 0;

    Index size() const { return end - begin; }
};
Extent extentOf(const Layout& layout);

/// The axes from the longest stride to the shortest; length-1 axes come first.
std::vector<int> axesByStride(const Layout& layout);
/// A packed layout whose axes run in the given order, slowest first.
Layout packedAlong(const Shape& shape, const std::vector<int>& slowestFirst);
/// True if the elements fill their extent, in any order of axes, with positive strides.
bool isDense(const Layout& layout);
/// False if two positions might name one element.
bool isNonOverlapping(const Layout& layout);
/// F if the first axis has a shorter stride than the last, else C.
Order nearestOrder(const Layout& layout);

/// The C-order position of the element with this flat index.
Shape positionAt(const Shape& shape, Index flatIndex);
/// Steps to the next C-order position. Returns false, back at zero, after the last.
bool advance(Shape& position, const Shape& shape);

/// Axis k of the result is axis `order[k]`.
Layout permuted(const Layout& layout, const std::vector<int>& order);
/// Rewrites two layouts of one shape with as few axes as possible, but at least one, in the stride order of `to`.
void simplifyTogether(Layout& from, Layout& to);
/// Covers `to` with runs along its last axis, on several threads, in an order that suits the caches even where
/// `from` runs the other way.
void forEachRowPiece(const Layout& from, const Layout& to,
                     const std::function<void(const Shape& position, Index count)>& visit);

/// numpy.roll: element i of each axis moves to i + shift. The copy keeps the order of `array`.
Array rolled(const Array& array, const Shape& shifts);

} // namespace fftx
