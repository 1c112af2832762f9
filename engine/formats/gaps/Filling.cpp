#include "formats/gaps/Filling.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace fftx {
namespace {

template <class T>
bool isPresentValue(const T& value) {
    if constexpr (isComplexValue<T>)
        return std::isfinite(value.real()) && std::isfinite(value.imag());
    else
        return std::isfinite(value);
}

/// Calls `visitor(T{})` for floating-point types only, as integers have no gaps.
template <class Visitor>
void visitFloatingType(DType dtype, Visitor visitor) {
    visitDType(dtype, [&]<class T>(T zero) {
        if constexpr (!std::is_integral_v<T>)
            visitor(zero);
    });
}

template <class T>
T valueBetween(const T& from, const T& to, double share) {
    return from + (to - from) * decltype(std::abs(from))(share);
}

template <class T>
void interpolateLine(T* line, Index length, Index stride, std::span<const double> times, bool holds) {
    const auto position = [&](Index i) { return times.empty() ? double(i) : times[i]; };
    Index before = -1;
    for (Index after = 0; after <= length; ++after) {
        if (after < length ? !isPresentValue(line[after * stride]) : before < 0)
            continue;
        for (Index i = before + 1; i < after; ++i) {
            const Index from = before < 0 ? after : before;
            const Index to = after == length || holds ? from : after;
            const double span = position(to) - position(from);
            line[i * stride] = valueBetween(line[from * stride], line[to * stride],
                                            span > 0 ? (position(i) - position(from)) / span : 0);
        }
        before = after;
    }
}

} // namespace

Index countMissingValues(const Array& values) {
    if (!isFloating(values.dtype()))
        return 0;
    const Array dense = isDense(values.layout()) ? values : values.copy(values.dtype());
    std::atomic<Index> missing = 0;
    visitFloatingType(dense.dtype(), [&]<class T>(T) {
        const T* first = dense.data<T>();
        parallelFor(dense.size(), 1, [&](Index begin, Index end) {
            missing += std::count_if(first + begin, first + end, [](const T& value) { return !isPresentValue(value); });
        });
    });
    return missing;
}

Array lineOf(const Array& array, int axis, const Shape& start) {
    return array.viewed({{array.shape()[axis]}, {array.layout().strides[axis]}, array.layout().offsetOf(start)});
}

Array withMissingValuesFilled(const Array& values, int channelAxis, GapRemedy remedy, std::span<const double> times) {
    Array filled = values.copy(values.dtype(), nearestOrder(values.layout()));
    visitFloatingType(filled.dtype(), [&]<class T>(T) {
        T* first = filled.data<T>();
        // A line with no value at all is filled along the next axis.
        for (int axis = filled.rank() - 1; axis >= 0 && remedy != GapRemedy::Zero; --axis) {
            if (axis == channelAxis)
                continue;
            Shape lines = filled.shape();
            lines[axis] = 1;
            Shape position(lines.size(), 0);
            do {
                interpolateLine(first + filled.layout().offsetOf(position), filled.shape()[axis],
                                filled.layout().strides[axis], axis == 0 ? times : std::span<const double>(),
                                remedy == GapRemedy::Hold);
            } while (advance(position, lines));
        }
        std::replace_if(
            first, first + filled.size(), [](const T& value) { return !isPresentValue(value); }, T{});
    });
    return filled;
}

Array onEvenGrid(const Array& rows, const TimeGrid& grid, GapRemedy remedy) {
    const std::vector<double>& positions = grid.positions;
    const Array source = rows.copy(rows.dtype());
    Shape shape = rows.shape();
    shape[0] = grid.length;
    Array even = Array::zeros(rows.dtype(), shape);
    const Index width = even.size() / grid.length;
    const Index last = std::ssize(positions) - 1;
    visitFloatingType(rows.dtype(), [&]<class T>(T) {
        const T* from = source.data<T>();
        T* to = even.data<T>();
        for (Index row = 0; row <= last && remedy == GapRemedy::Zero; ++row)
            std::copy_n(from + row * width, width, to + std::llround(positions[row]) * width);
        for (Index point = 0, row = 0; point < grid.length && remedy != GapRemedy::Zero; ++point) {
            const auto place = static_cast<double>(point);
            while (row < last && positions[row + 1] <= place)
                ++row;
            const Index next = std::min(row + 1, last);
            const double span = positions[next] - positions[row];
            // A change of a held value between two points counts by its share of the step, so it keeps its time.
            const double share = remedy == GapRemedy::Hold ? std::max(0.0, place + 1 - positions[next])
                                 : span > 0                ? (place - positions[row]) / span
                                                           : 0;
            for (Index i = 0; i < width; ++i)
                to[point * width + i] = valueBetween(from[row * width + i], from[next * width + i], share);
        }
    });
    return even;
}

} // namespace fftx
