#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"
#include "products/Kinds.h"
#include "signal/Windows.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fftx::product {
namespace {

/// `bins` is packed in C order.
template <class Real>
void turnBins(const Array& bins, const Recentred& centring, double floor) {
    const Shape& shape = bins.shape();
    const int last = bins.rank() - 1;
    std::vector<std::vector<std::complex<double>>> turns(shape.size());
    for (int axis = 0; axis <= last; ++axis) {
        turns[axis].resize(shape[axis]);
        parallelFor(shape[axis], 8, [&](Index begin, Index end) {
            for (Index bin = begin; bin < end; ++bin)
                turns[axis][bin] = centring.turnAt(axis, bin);
        });
    }
    Shape rows = shape;
    rows.back() = 1;
    parallelFor(elementCount(rows), shape.back(), [&](Index begin, Index end) {
        Shape position = positionAt(rows, begin);
        for (Index row = begin; row < end; ++row, advance(position, rows)) {
            std::complex<double> across = 1;
            for (int axis = 0; axis < last; ++axis)
                across *= turns[axis][position[axis]];
            std::complex<Real>* const values = bins.data<std::complex<Real>>() + row * shape.back();
            for (Index i = 0; i < shape.back(); ++i) {
                const std::complex<double> bin = std::complex<double>(values[i]) * (across * turns[last][i]);
                // The negative lobes of a symmetric shape would otherwise flicker between +180° and -180°.
                const bool isNegativeReal = bin.real() < -floor && std::abs(bin.imag()) <= floor;
                values[i] = {static_cast<Real>(bin.real()), isNegativeReal ? 0 : static_cast<Real>(bin.imag())};
            }
        }
    });
}

} // namespace

std::complex<double> Recentred::turnAt(int axis, Index bin) const {
    const Index length = lengths[axis];
    // Whole turns go first, and in integers, so that long signals lose no digits.
    __extension__ const auto part = static_cast<Index>(static_cast<__int128>(bin) * origin[axis] % length);
    if (part == 0 || 2 * part == length)
        return part == 0 ? 1 : -1;
    return std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(part) / static_cast<double>(length));
}

Array Recentred::derive(const Inputs& inputs) const {
    const Array& given = inputs.at(0);
    if (std::ssize(origin) != given.rank() || lengths.size() != origin.size() || std::ranges::min(lengths) < 1)
        throw Error(ErrorCode::Usage, "The origin of the phase does not suit the spectrum.");
    const bool isSingle = precisionOf(given.dtype()) == Precision::Single;
    Array bins = given.copy(isSingle ? DType::Complex64 : DType::Complex128);
    const double floor = roundOff * largestMagnitude(bins);
    if (isSingle)
        turnBins<float>(bins, *this, floor);
    else
        turnBins<double>(bins, *this, floor);
    return bins;
}

Array WindowOutline::derive(const Inputs& inputs) const {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const Section& section : traces) {
        FrameRequest request = wholeRequest(section, Quantity::Real);
        request.width = 1;
        request.skipsNan = true;
        const Frame range = renderFrame(inputs.at(0), request);
        low = std::fmin(low, range.companion.value({0, 0}).real());
        high = std::fmax(high, range.values.value({0, 0}).real());
    }
    std::vector<double> outline = windowWeights(window, length);
    for (double& weight : outline)
        weight = low + weight * (high - low);
    return Array::wrap(outline.data(), {1, length}).copy(DType::Float64);
}

} // namespace fftx::product
