#include "support/Oracle.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <random>

namespace fftx {
namespace {

using Exact = std::complex<long double>;

/// One axis of a packed array, from its present length to `outLength`, with roots of order `period`.
Array dftAlong(const Array& in, int axis, Index period, Index outLength, int sign, bool isHalfSpectrum) {
    Shape shape = in.shape();
    const Index inLength = std::exchange(shape[axis], outLength);
    const Index inner = elementCount({shape.begin() + axis + 1, shape.end()});
    std::vector<Exact> roots(period);
    for (Index k = 0; k < period; ++k)
        roots[k] = std::polar(1.0L, sign * 2 * std::numbers::pi_v<long double> * k / period);
    Array out = Array::zeros(DType::ComplexLongDouble, shape);
    const auto* const from = reinterpret_cast<const long double(*)[2]>(in.base());
    Exact* const to = out.data<Exact>();
    const auto* const root = reinterpret_cast<const long double(*)[2]>(roots.data());
    for (Index flat = 0, count = out.size(); flat < count; ++flat) {
        const Index k = flat / inner % outLength;
        const Index start = flat / inner / outLength * inLength * inner + flat % inner;
        long double real = 0;
        long double imaginary = 0;
        for (Index j = 0; j < inLength; ++j) {
            const long double* x = from[start + j * inner];
            const long double* w = root[j * k % period];
            const int weight = isHalfSpectrum && j != 0 && 2 * j != period ? 2 : 1;
            real += weight * (x[0] * w[0] - x[1] * w[1]);
            imaginary += weight * (x[0] * w[1] + x[1] * w[0]);
        }
        to[flat] = {real, isHalfSpectrum ? 0 : imaginary};
    }
    return out;
}

std::vector<int> listedAxes(const TransformSpec& spec) {
    const auto rank = static_cast<int>(spec.shape.size());
    std::vector<int> axes = spec.axes;
    if (axes.empty()) {
        axes.resize(rank);
        std::iota(axes.begin(), axes.end(), 0);
    }
    for (int& axis : axes)
        axis = (axis + rank) % rank;
    return axes;
}

long double listedPoints(const TransformSpec& spec) {
    long double points = 1;
    for (const int axis : listedAxes(spec))
        points *= spec.shape[axis];
    return points;
}

} // namespace

Array seededNoise(DType dtype, const Shape& shape, unsigned seed, Order order) {
    std::mt19937_64 engine(seed);
    std::vector<double> parts(2 * elementCount(shape));
    for (double& part : parts)
        part = std::ldexp(static_cast<double>(engine() >> 11), -53) - 0.5;
    return Array::wrap(reinterpret_cast<std::complex<double>*>(parts.data()), shape).copy(dtype, order);
}

Array directDft(const Array& input, const TransformSpec& spec) {
    const std::vector<int> axes = listedAxes(spec);
    const bool isInverse = spec.kind == Kind::C2R || (spec.kind == Kind::C2C && spec.direction == Direction::Inverse);
    Array values = input.copy(DType::ComplexLongDouble);
    for (const int axis : axes) {
        const Index length = spec.shape[axis];
        const bool isLast = axis == axes.back();
        values = dftAlong(values, axis, length, isLast && spec.kind == Kind::R2C ? length / 2 + 1 : length,
                          isInverse ? 1 : -1, isLast && spec.kind == Kind::C2R);
    }
    const long double points = listedPoints(spec);
    const long double divisor = spec.norm == Norm::Ortho                     ? std::sqrt(points)
                                : isInverse == (spec.norm == Norm::Backward) ? points
                                                                             : 1;
    std::for_each_n(values.data<Exact>(), values.size(), [&](Exact& value) { value /= divisor; });
    return values;
}

double relativeError(const Array& actual, const Array& expected) {
    const Array first = actual.copy(DType::ComplexLongDouble);
    const Array second = expected.copy(DType::ComplexLongDouble);
    const auto* const got = reinterpret_cast<const long double*>(first.base());
    const auto* const wanted = reinterpret_cast<const long double*>(second.base());
    long double error = 0;
    long double size = 0;
    for (Index i = 0, count = 2 * first.size(); i < count; ++i) {
        error += (got[i] - wanted[i]) * (got[i] - wanted[i]);
        size += wanted[i] * wanted[i];
    }
    return error == 0 ? 0 : static_cast<double>(std::sqrt(error / size));
}

testing::AssertionResult meetsLimit(const Array& actual, const Array& expected, const TransformSpec& spec,
                                    bool isCoarse) {
    if (actual.shape() != expected.shape())
        return testing::AssertionFailure() << "the shape is " << testing::PrintToString(actual.shape());
    const double epsilon = std::ldexp(1.0, spec.precision == Precision::Single ? -23 : -52);
    const double limit =
        (isCoarse ? 6 : 2) * epsilon * std::sqrt(std::max(1.0, std::log2(static_cast<double>(listedPoints(spec)))));
    const double error = relativeError(actual, expected);
    if (error <= limit)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the relative error " << error << " exceeds " << limit;
}

} // namespace fftx
