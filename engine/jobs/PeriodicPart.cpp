#include "jobs/PeriodicPart.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"
#include "core/Spec.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

// The smooth part solves a periodic Poisson equation whose right side is the jump between opposite faces, and zero
// inside. So its spectrum follows from the transforms of those jumps, and only the inverse is of full size.
namespace fftx {
namespace {

using EdgeValue = std::complex<double>;

/// The batch axes and those of length 1, then the others as they lie in memory.
std::vector<int> batchThenEdgedAxes(const Array& source, const TransformSpec& spec) {
    std::vector<int> order = axesByStride(source.layout());
    std::stable_partition(order.begin(), order.end(),
                          [&](int axis) { return !isTransformed(spec, axis) || source.shape()[axis] == 1; });
    return order;
}

/// What the jump across one axis adds to the spectrum of the smooth part.
struct EdgeTerm {
    /// Transformed along the other axes, with a stride of zero along its own.
    Array jump;
    /// For each bin along the axis: the transform of +1 on the first face and -1 on the last,
    std::vector<EdgeValue> faces;
    /// and the eigenvalue of the second difference.
    std::vector<double> curvature;
};

EdgeTerm edgeTermOf(const Array& values, const std::vector<int>& axes, int axis) {
    const Index length = values.shape()[axis];
    const auto face = [&](Index position) {
        std::vector<Slice> slices(axis + 1);
        slices[axis] = {position, position + 1};
        return values.sliced(slices).copy(DType::Complex128);
    };
    Array jump = face(length - 1);
    const Array first = face(0);
    auto* const cells = jump.data<EdgeValue>();
    std::transform(cells, cells + jump.size(), first.data<EdgeValue>(), cells, std::minus<>());
    if (axes.size() > 1)
        jump =
            Transform({.shape = jump.shape(), .axes = axes, .precision = Precision::Double}, {.backend = Backend::Fftw})
                .run(jump);
    Layout spread = jump.layout();
    spread.strides[axis] = 0;

    EdgeTerm term{jump.viewed(spread)};
    for (Index bin = 0; bin < length; ++bin) {
        // By half angles, as 1 - cos loses the digits of the lowest bins, which matter most.
        const double half =
            std::numbers::pi * static_cast<double>(2 * bin > length ? bin - length : bin) / static_cast<double>(length);
        const double sine = std::sin(half);
        term.faces.emplace_back(2 * sine * sine, -std::sin(2 * half));
        term.curvature.push_back(-4 * sine * sine);
    }
    return term;
}

/// Calls `visit(row, position)` for each row along the last axis, on several threads.
template <class Visit>
void forEachWholeRow(Shape shape, const Visit& visit) {
    const Index length = std::exchange(shape.back(), 1);
    parallelFor(elementCount(shape), length, [&](Index begin, Index end) {
        Shape position = positionAt(shape, begin);
        std::vector<EdgeValue> buffer(length);
        for (Index row = begin; row < end; ++row, advance(position, shape))
            visit(row, position, std::span(buffer));
    });
}

void readWholeRow(const Array& array, const Shape& position, std::span<EdgeValue> row) {
    const Layout& layout = array.layout();
    rowConverter(array.dtype(), DType::Complex128)(
        array.base() + layout.offsetOf(position) * elementBytes(array.dtype()), layout.strides.back(),
        reinterpret_cast<std::byte*>(row.data()), 1, std::ssize(row));
}

void writeWholeRow(std::span<const EdgeValue> row, const Array& array, const Shape& position) {
    rowConverter(DType::Complex128, array.dtype())(
        reinterpret_cast<const std::byte*>(row.data()), 1,
        array.base() + array.layout().offsetOf(position) * elementBytes(array.dtype()), 1, std::ssize(row));
}

/// `axes` are the last ones, and none has length 1.
Array smoothPart(const Array& values, const std::vector<int>& axes, Precision precision) {
    std::vector<EdgeTerm> terms(axes.size());
    std::ranges::transform(axes, terms.begin(), [&](int axis) { return edgeTermOf(values, axes, axis); });
    const bool isReal = !isComplex(values.dtype());
    const TransformSpec inverse{.shape = values.shape(),
                                .axes = axes,
                                .kind = isReal ? Kind::C2R : Kind::C2C,
                                .direction = Direction::Inverse,
                                .precision = precision,
                                .norm = Norm::Forward,
                                .hermitianInput = isReal};
    // Divided first, so that the sums of the inverse stay within the data's own range.
    const auto points = static_cast<double>(pointCount(inverse));
    const Array spectrum = Array::uninitialized(inverse.inputType(), inverse.inputShape());
    forEachWholeRow(spectrum.shape(), [&](Index, const Shape& position, std::span<EdgeValue> row) {
        const auto jumpOf = [&](const EdgeTerm& term) {
            return term.jump.data<EdgeValue>() + term.jump.layout().offsetOf(position);
        };
        const EdgeTerm& along = terms.back();
        const EdgeValue ownJump = *jumpOf(along);
        for (std::size_t bin = 0; bin < row.size(); ++bin)
            row[bin] = ownJump * along.faces[bin];
        double across = 0;
        for (std::size_t i = 0; i + 1 < terms.size(); ++i) {
            const EdgeValue* jump = jumpOf(terms[i]);
            const EdgeValue faces = terms[i].faces[position[axes[i]]];
            across += terms[i].curvature[position[axes[i]]];
            for (std::size_t bin = 0; bin < row.size(); ++bin)
                row[bin] += jump[bin] * faces;
        }
        for (std::size_t bin = 0; bin < row.size(); ++bin) {
            const double curvature = across + along.curvature[bin];
            row[bin] *= curvature == 0 ? 0 : 1 / (curvature * points);
        }
        writeWholeRow(row, spectrum, position);
    });
    return Transform(inverse, {.backend = Backend::Fftw}).run(spectrum);
}

/// Of each run of this many rows. They are added in a fixed order, so that the same data gives the same means.
std::vector<EdgeValue> meansOfRowRuns(const Array& values, Index rowsEach) {
    std::vector<EdgeValue> sums(values.size() / values.shape().back());
    forEachWholeRow(values.shape(), [&](Index index, const Shape& position, std::span<EdgeValue> row) {
        readWholeRow(values, position, row);
        sums[index] = std::accumulate(row.begin(), row.end(), EdgeValue());
    });
    std::vector<EdgeValue> means;
    for (auto first = sums.begin(); first != sums.end(); first += rowsEach)
        means.push_back(std::accumulate(first, first + rowsEach, EdgeValue()) /
                        static_cast<double>(rowsEach * values.shape().back()));
    return means;
}

} // namespace

Storage periodicPartStorage(const Array& source, const TransformSpec& spec) {
    return {isComplex(source.dtype()) ? complexType(spec.precision) : realType(spec.precision),
            packedAlong(source.shape(), batchThenEdgedAxes(source, spec))};
}

Array periodicPart(const Array& source, const TransformSpec& spec) {
    const Storage storage = periodicPartStorage(source, spec);
    const std::vector<int> order = batchThenEdgedAxes(source, spec);
    const Array values = source.viewed(permuted(source.layout(), order));
    std::vector<int> axes;
    Index points = 1;
    for (int axis = 0; axis < values.rank(); ++axis) {
        if (isTransformed(spec, order[axis]) && values.shape()[axis] > 1) {
            axes.push_back(axis);
            points *= values.shape()[axis];
        }
    }
    if (axes.empty())
        return Array::zeros(storage.dtype, values.shape()).viewed(storage.layout);

    const Index rowsEach = points / values.shape().back();
    const std::vector<EdgeValue> means = meansOfRowRuns(values, rowsEach);
    const Array result = smoothPart(values, axes, spec.precision);
    forEachWholeRow(values.shape(), [&](Index index, const Shape& position, std::span<EdgeValue> row) {
        std::vector<EdgeValue> smooth(row.size());
        readWholeRow(result, position, smooth);
        readWholeRow(values, position, row);
        for (std::size_t i = 0; i < row.size(); ++i)
            row[i] = row[i] - means[index / rowsEach] - smooth[i];
        writeWholeRow(row, result, position);
    });
    return result.viewed(storage.layout);
}

} // namespace fftx
