#include "core/Layouts.h"

#include "core/Parallel.h"
#include "core/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

std::vector<int> axesInOrder(int rank, Order order) {
    std::vector<int> axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    if (order == Order::F)
        std::reverse(axes.begin(), axes.end());
    return axes;
}

Index sliceBound(std::optional<Index> bound, Index fallback, Index length, Index step) {
    if (!bound)
        return fallback;
    const Index position = *bound < 0 ? *bound + length : *bound;
    return step > 0 ? std::clamp<Index>(position, 0, length) : std::clamp<Index>(position, -1, length - 1);
}

} // namespace

Layout Layout::packed(const Shape& shape, Order order) {
    return packedAlong(shape, axesInOrder(static_cast<int>(shape.size()), order));
}

Index Layout::offsetOf(const Shape& position) const {
    if (position.size() != strides.size())
        throw Error(ErrorCode::Usage, "A position needs one index for each axis.");
    return std::inner_product(position.begin(), position.end(), strides.begin(), offset);
}

bool Layout::isPacked(Order order) const {
    const Layout expected = packed(shape, order);
    for (int axis = 0; axis < rank(); ++axis) {
        if (shape[axis] > 1 && strides[axis] != expected.strides[axis])
            return false;
    }
    return true;
}

Layout Layout::sliced(const std::vector<Slice>& slices) const {
    if (slices.size() > shape.size())
        throw Error(
            ErrorCode::Usage,
            fmt::format("The slice has {} parts, but the data has shape {}.", slices.size(), formatShape(shape)),
            "Give at most one part for each axis.");
    Layout result = *this;
    for (std::size_t axis = 0; axis < slices.size(); ++axis) {
        const Index length = shape[axis];
        if (slices[axis].step == 0)
            throw Error(ErrorCode::Usage, "The step of a slice cannot be 0.");
        // A longer step selects the same single element, and could overflow the stride.
        const Index step = std::clamp(slices[axis].step, -length - 1, length + 1);
        const Index start = sliceBound(slices[axis].start, step > 0 ? 0 : length - 1, length, step);
        const Index stop = sliceBound(slices[axis].stop, step > 0 ? length : -1, length, step);
        const Index distance = step > 0 ? stop - start : start - stop;
        if (distance <= 0)
            throw Error(ErrorCode::Usage,
                        fmt::format("The slice {} leaves nothing of axis {}.", formatSlices({slices[axis]}), axis),
                        fmt::format("That axis has {} elements.", length));
        result.shape[axis] = (distance - 1) / std::abs(step) + 1;
        result.offset += start * strides[axis];
        result.strides[axis] *= result.shape[axis] > 1 ? step : 1;
    }
    return result;
}

Extent extentOf(const Layout& layout) {
    Extent extent{layout.offset, layout.offset + 1};
    for (int axis = 0; axis < layout.rank(); ++axis) {
        const Index reach = (layout.shape[axis] - 1) * layout.strides[axis];
        (reach < 0 ? extent.begin : extent.end) += reach;
    }
    return extent;
}

std::vector<int> axesByStride(const Layout& layout) {
    std::vector<int> axes = axesInOrder(layout.rank(), Order::C);
    const auto key = [&](int axis) { return std::pair(layout.shape[axis] == 1, std::abs(layout.strides[axis])); };
    std::stable_sort(axes.begin(), axes.end(), [&](int a, int b) { return key(a) > key(b); });
    return axes;
}

Layout packedAlong(const Shape& shape, const std::vector<int>& slowestFirst) {
    elementCount(shape); // Refuses a shape whose strides would overflow.
    Layout layout{shape, Shape(shape.size()), 0};
    Index stride = 1;
    for (auto axis = slowestFirst.rbegin(); axis != slowestFirst.rend(); ++axis) {
        layout.strides[*axis] = stride;
        stride *= shape[*axis];
    }
    return layout;
}

bool isDense(const Layout& layout) {
    return permuted(layout, axesByStride(layout)).isPacked(Order::C);
}

bool isNonOverlapping(const Layout& layout) {
    const Layout sorted = permuted(layout, axesByStride(layout));
    Index reach = 0;
    for (int axis = sorted.rank() - 1; axis >= 0 && sorted.shape[axis] > 1; --axis) {
        if (std::abs(sorted.strides[axis]) <= reach)
            return false;
        reach += (sorted.shape[axis] - 1) * std::abs(sorted.strides[axis]);
    }
    return true;
}

Order nearestOrder(const Layout& layout) {
    Shape strides;
    for (int axis = 0; axis < layout.rank(); ++axis) {
        if (layout.shape[axis] > 1)
            strides.push_back(std::abs(layout.strides[axis]));
    }
    return !strides.empty() && strides.front() < strides.back() ? Order::F : Order::C;
}

Shape positionAt(const Shape& shape, Index flatIndex) {
    Shape position(shape.size());
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        position[axis] = flatIndex % shape[axis];
        flatIndex /= shape[axis];
    }
    return position;
}

bool advance(Shape& position, const Shape& shape) {
    for (std::size_t axis = shape.size(); axis-- > 0;) {
        if (++position[axis] < shape[axis])
            return true;
        position[axis] = 0;
    }
    return false;
}

Layout permuted(const Layout& layout, const std::vector<int>& order) {
    Layout result{{}, {}, layout.offset};
    for (const int axis : order) {
        result.shape.push_back(layout.shape[axis]);
        result.strides.push_back(layout.strides[axis]);
    }
    return result;
}

void simplifyTogether(Layout& from, Layout& to) {
    Layout source{{1}, {1}, from.offset};
    Layout target{{1}, {1}, to.offset};
    for (const int axis : axesByStride(to)) {
        const Index length = to.shape[axis];
        if (length == 1)
            continue;
        const bool continues = target.shape.back() == 1 || (source.strides.back() == length * from.strides[axis] &&
                                                            target.strides.back() == length * to.strides[axis]);
        if (!continues) {
            target.shape.push_back(1);
            source.strides.emplace_back();
            target.strides.emplace_back();
        }
        target.shape.back() *= length;
        source.strides.back() = from.strides[axis];
        target.strides.back() = to.strides[axis];
    }
    source.shape = target.shape;
    from = source;
    to = target;
}

void forEachRowPiece(const Layout& from, const Layout& to, const std::function<void(const Shape&, Index)>& visit) {
    if (elementCount(to.shape) == 0)
        return;
    const int along = to.rank() - 1;
    const int across = axesByStride(from).back();
    const bool transposes = across != along;
    Shape tile(to.shape.size(), 1);
    tile[across] = 32;
    tile[along] = transposes ? 128 : 4096;
    Shape tiles = to.shape;
    for (int axis = 0; axis <= along; ++axis)
        tiles[axis] = (to.shape[axis] + tile[axis] - 1) / tile[axis];

    const Index tileCount = elementCount(tiles);
    parallelFor(tileCount, elementCount(to.shape) / tileCount, [&](Index begin, Index end) {
        Shape tilePosition = positionAt(tiles, begin);
        Shape position(tiles.size());
        for (Index i = begin; i < end; ++i, advance(tilePosition, tiles)) {
            std::transform(tile.begin(), tile.end(), tilePosition.begin(), position.begin(), std::multiplies());
            const Index count = std::min(tile[along], to.shape[along] - position[along]);
            const Index rows = transposes ? std::min(tile[across], to.shape[across] - position[across]) : 1;
            for (Index row = 0; row < rows; ++row, ++position[across])
                visit(position, count);
        }
    });
}

Array rolled(const Array& array, const Shape& shifts) {
    Array result = Array::uninitialized(array.dtype(), array.shape(), nearestOrder(array.layout()));
    // Each shifted axis has two pieces: the head moves up by the shift and the tail moves to the start.
    Shape cuts(array.rank());
    Shape pieces(array.rank());
    for (int axis = 0; axis < array.rank(); ++axis) {
        const Index length = array.shape()[axis];
        cuts[axis] = length - (shifts.at(axis) % length + length) % length;
        pieces[axis] = cuts[axis] == length ? 1 : 2;
    }
    Shape piece(array.rank());
    do {
        std::vector<Slice> from;
        std::vector<Slice> to;
        for (int axis = 0; axis < array.rank(); ++axis) {
            const Index shift = array.shape()[axis] - cuts[axis];
            from.push_back(piece[axis] == 0 ? Slice{0, cuts[axis]} : Slice{cuts[axis], {}});
            to.push_back(piece[axis] == 0 ? Slice{shift, {}} : Slice{0, shift});
        }
        array.sliced(from).copyTo(result.sliced(to));
    } while (advance(piece, pieces));
    return result;
}

} // namespace fftx
