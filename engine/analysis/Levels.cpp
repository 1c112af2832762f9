#include "analysis/Levels.h"

#include "analysis/SectionLine.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>

namespace fftx {
namespace {

constexpr Index levelPieceLength = 4096;

/// The axis that is closest in memory among those long enough to be worth a line.
int lineAxisOf(const Array& array, int excluded) {
    int best = -1;
    for (int axis : axesByStride(array.layout())) {
        if (axis != excluded && (best < 0 || array.shape()[axis] >= std::min<Index>(16, array.shape()[best])))
            best = axis;
    }
    return best;
}

/// Covers `shape` with short pieces of lines, on several threads. `body` gets a line that is already in place.
template <class Body>
void forEachLinePiece(const Array& array, const Shape& shape, int along, const Body& body) {
    Shape pieces = shape;
    pieces[along] = (shape[along] + levelPieceLength - 1) / levelPieceLength;
    const Index count = elementCount(pieces);
    parallelFor(count, array.size() / count, [&](Index begin, Index end) {
        SectionLine line(array, plainSection(array.shape(), along), along);
        std::vector<double> buffer(levelPieceLength);
        Shape piece = positionAt(pieces, begin);
        Shape start;
        for (Index item = begin; item < end; ++item, advance(piece, pieces)) {
            start = piece;
            start[along] *= levelPieceLength;
            for (int axis = 0; axis < array.rank(); ++axis)
                line.moveTo(axis, start[axis]);
            body(line, start, Span{start[along], std::min(start[along] + levelPieceLength, shape[along])}, buffer);
        }
    });
}

void readRootMeanSquare(SectionLine& line, Span span, int axis, Index count, std::vector<double>& values) {
    std::vector<double> sums(span.size());
    for (Index position = 0; position < count; ++position) {
        line.moveTo(axis, position);
        line.read(Quantity::Magnitude, span, values.data());
        for (Index i = 0; i < span.size(); ++i)
            sums[i] += values[i] * values[i];
    }
    std::ranges::transform(sums, values.begin(),
                           [&](double sum) { return std::sqrt(sum / static_cast<double>(count)); });
}

/// NaN spoils a maximum as it does a mean.
void readMaximum(SectionLine& line, Span span, int axis, Index count, std::vector<double>& values) {
    std::vector<double> maxima(span.size());
    for (Index position = 0; position < count; ++position) {
        line.moveTo(axis, position);
        line.read(Quantity::Magnitude, span, values.data());
        for (Index i = 0; i < span.size(); ++i)
            maxima[i] = values[i] > maxima[i] || std::isnan(values[i]) ? values[i] : maxima[i];
    }
    std::ranges::copy(maxima, values.begin());
}

} // namespace

Array computeLevels(const Array& spectrum, const LevelRule& rule) {
    Shape shape = spectrum.shape();
    if (rule.averagedAxis >= 0)
        shape[rule.averagedAxis] = 1;
    Array levels = Array::uninitialized(DType::Float64, shape, nearestOrder(spectrum.layout()));
    const int along = lineAxisOf(spectrum, rule.averagedAxis);
    const Index stride = levels.layout().strides[along];

    forEachLinePiece(spectrum, shape, along, [&](SectionLine& line, const Shape& start, Span span, auto& magnitudes) {
        const Index count = rule.averagedAxis >= 0 ? spectrum.shape()[rule.averagedAxis] : 1;
        if (count == 1)
            line.read(Quantity::Magnitude, span, magnitudes.data());
        else if (rule.average == Average::Max)
            readMaximum(line, span, rule.averagedAxis, count, magnitudes);
        else
            readRootMeanSquare(line, span, rule.averagedAxis, count, magnitudes);
        double* const target = &levels.at<double>(start);
        for (Index i = 0; i < span.size(); ++i) {
            const Index bin = rule.foldedAxis < 0 ? 0 : start[rule.foldedAxis] + (rule.foldedAxis == along ? i : 0);
            const double level = magnitudes[i] * rule.gainAt(bin);
            target[i * stride] = rule.squared ? level * level : level;
        }
    });
    return levels;
}

Array scaledAlong(const Array& array, int axis, const std::function<double(Index)>& factorAt) {
    const Index parts = isComplex(array.dtype()) ? 2 : 1;
    Array scaled = array.copy(parts == 2 ? DType::Complex128 : DType::Float64, Order::C);
    const Index length = array.shape()[axis];
    const Index run = parts * elementCount(Shape(array.shape().begin() + axis + 1, array.shape().end()));
    auto* const numbers = reinterpret_cast<double*>(scaled.base());
    parallelFor(parts * array.size() / run, run, [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
            const double factor = factorAt(row % length);
            for (double& number : std::span(numbers + row * run, run))
                number *= factor;
        }
    });
    return scaled;
}

double largestMagnitude(const Array& array) {
    std::mutex mutex;
    double largest = 0;
    forEachLinePiece(array, array.shape(), lineAxisOf(array, -1),
                     [&](const SectionLine& line, const Shape&, Span span, std::vector<double>& magnitudes) {
                         line.read(Quantity::Magnitude, span, magnitudes.data());
                         double largestHere = 0;
                         for (Index i = 0; i < span.size(); ++i) {
                             if (magnitudes[i] > largestHere && std::isfinite(magnitudes[i]))
                                 largestHere = magnitudes[i];
                         }
                         const std::lock_guard lock(mutex);
                         largest = std::max(largest, largestHere);
                     });
    return largest;
}

} // namespace fftx
