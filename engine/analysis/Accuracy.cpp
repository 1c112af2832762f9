#include "analysis/Accuracy.h"

#include "core/DTypes.h"
#include "core/Layouts.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>

namespace fftx {
namespace {

/// Reads a run along the last axis of `layout`, which is a rearrangement of the array's own.
template <class Value>
void readRun(const Array& array, const Layout& layout, const Shape& position, Index count, std::vector<Value>& values) {
    values.resize(count);
    rowConverter(array.dtype(),
                 dtypeOf<Value>())(array.base() + layout.offsetOf(position) * elementBytes(array.dtype()),
                                   layout.strides.back(), reinterpret_cast<std::byte*>(values.data()), 1, count);
}

/// `Real` holds the squares of the arrays' values, times `scale`, without overflow.
template <class Real>
Deviation deviationIn(const Array& actual, const Array& expected, const Array& difference, Real scale = 1) {
    const std::vector<int> order = axesByStride(actual.layout());
    const Layout got = permuted(actual.layout(), order);
    const Layout wanted = permuted(expected.layout(), order);
    const Layout stored = difference.isNull() ? got : permuted(difference.layout(), order);
    std::mutex mutex;
    Real errorEnergy = 0, energy = 0, worst = 0;
    forEachRowPiece(wanted, got, [&](const Shape& position, Index count) {
        thread_local std::vector<std::complex<Real>> errors, references;
        readRun(actual, got, position, count, errors);
        readRun(expected, wanted, position, count, references);
        const auto squared = [scale](std::complex<Real> value) {
            value *= scale;
            return value.real() * value.real() + value.imag() * value.imag();
        };
        Real ownErrorEnergy = 0, ownEnergy = 0, ownWorst = 0;
        for (Index i = 0; i < count; ++i) {
            errors[i] -= references[i];
            ownErrorEnergy += squared(errors[i]);
            ownEnergy += squared(references[i]);
            ownWorst = std::max(ownWorst, squared(errors[i]));
        }
        if (!difference.isNull())
            rowConverter(dtypeOf<std::complex<Real>>(), difference.dtype())(
                reinterpret_cast<std::byte*>(errors.data()), 1,
                difference.base() + stored.offsetOf(position) * elementBytes(difference.dtype()), stored.strides.back(),
                count);
        const std::lock_guard lock(mutex);
        errorEnergy += ownErrorEnergy;
        energy += ownEnergy;
        worst = std::max(worst, ownWorst);
    });
    if (!std::isfinite(errorEnergy))
        return {std::numeric_limits<double>::quiet_NaN(), std::numeric_limits<double>::quiet_NaN()};
    return {errorEnergy == 0 ? 0 : static_cast<double>(std::sqrt(errorEnergy / energy)),
            static_cast<double>(std::sqrt(worst) / scale)};
}

template <class Value, class Real>
ValueSurvey surveyIn(const Array& array) {
    constexpr Index parts = isComplexValue<Value> ? 2 : 1;
    Layout layout = array.layout();
    Layout same = layout;
    simplifyTogether(same, layout);
    std::mutex mutex;
    ValueSurvey survey;
    forEachRowPiece(layout, layout, [&](const Shape& position, Index count) {
        thread_local std::vector<Value> values;
        readRun(array, layout, position, count, values);
        const auto* numbers = reinterpret_cast<const Real*>(values.data());
        // The bits of a magnitude sort as it does, with Inf and NaN on top, and an integer maximum vectorises.
        using Bits = std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>;
        Bits largest = 0;
        for (Index i = 0; i < count * parts; ++i)
            largest = std::max(largest, std::bit_cast<Bits>(std::abs(numbers[i])));
        ValueSurvey own{.peak = std::bit_cast<Real>(largest)};
        if (!std::isfinite(own.peak)) {
            own.peak = 0;
            for (const std::complex<Real> value : values) {
                const double size = std::max(std::abs(value.real()), std::abs(value.imag()));
                if (std::isnan(value.real()) || std::isnan(value.imag()))
                    ++own.nanCount;
                else if (std::isinf(size))
                    ++own.infiniteCount;
                else
                    own.peak = std::max(own.peak, size);
            }
        }
        const std::lock_guard lock(mutex);
        survey = {survey.nanCount + own.nanCount, survey.infiniteCount + own.infiniteCount,
                  std::max(survey.peak, own.peak)};
    });
    return survey;
}

} // namespace

Deviation deviationOf(const Array& actual, const Array& expected, const Array& difference) {
    if (actual.shape() != expected.shape())
        throw Error(ErrorCode::Usage, "Arrays of different shapes cannot be compared.");
    if (precisionOf(actual.dtype()) == Precision::Single)
        return deviationIn<double>(actual, expected, difference);
    // On some systems long double has only the range of a double, so the peak is brought near one.
    const int exponent = std::ilogb(std::max(surveyValues(expected).peak, std::numeric_limits<double>::min()));
    return deviationIn<long double>(actual, expected, difference, std::ldexp(1.0L, -exponent));
}

ValueSurvey surveyValues(const Array& array) {
    if (precisionOf(array.dtype()) == Precision::Single)
        return isComplex(array.dtype()) ? surveyIn<std::complex<float>, float>(array) : surveyIn<float, float>(array);
    return isComplex(array.dtype()) ? surveyIn<std::complex<double>, double>(array) : surveyIn<double, double>(array);
}

} // namespace fftx
