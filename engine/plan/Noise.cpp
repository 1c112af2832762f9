#include "plan/Noise.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"
#include "core/SplitMix.h"

namespace fftx {
namespace {

template <class Number>
void fillWithNoise(Number* numbers, Index count, std::uint64_t seed) {
    parallelFor(count, 1, [=](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            const auto bits = static_cast<std::int64_t>(splitMix(seed, i) >> 10);
            const double size = 0.5 + static_cast<double>(bits >> 1) * 0x1p-54;
            const double sign = std::is_signed_v<Number> ? static_cast<double>(1 - 2 * (bits & 1)) : 1;
            numbers[i] = static_cast<Number>(sign * size * (std::is_integral_v<Number> ? 100 : 1));
        }
    });
}

} // namespace

Array noiseIn(const Storage& storage, std::uint64_t seed) {
    const Array noise = Array::uninitialized(storage.dtype, {extentOf(storage.layout).end});
    visitDType(storage.dtype, [&]<class Value>(Value) {
        if constexpr (isComplexValue<Value>)
            fillWithNoise(reinterpret_cast<typename Value::value_type*>(noise.base()), 2 * noise.size(), seed);
        else
            fillWithNoise(noise.data<Value>(), noise.size(), seed);
    });
    return noise.viewed(storage.layout);
}

} // namespace fftx
