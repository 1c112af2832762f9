#include "plan/Noise.h"

#include "core/DTypes.h"
#include "core/Layouts.h"
#include "core/Parallel.h"

namespace fftx {
namespace {

/// SplitMix64, whose numbers can be made in any order.
std::uint64_t scrambled(std::uint64_t seed, std::uint64_t index) {
    std::uint64_t bits = seed + (index + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

template <class Number>
void fillWithNoise(Number* numbers, Index count, std::uint64_t seed) {
    parallelFor(count, 1, [=](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            const auto bits = static_cast<std::int64_t>(scrambled(seed, i) >> 10);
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
