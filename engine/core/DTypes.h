#pragma once

#include <fftexplorer/Transform.h>

namespace fftx {

template <class T>
inline constexpr bool isComplexValue = false;
template <class T>
inline constexpr bool isComplexValue<std::complex<T>> = true;

/// Calls `visitor(T{})` with the C++ type of `dtype`.
template <std::size_t candidate = 0, class Visitor>
decltype(auto) visitDType(DType dtype, Visitor&& visitor) {
    if constexpr (candidate + 1 < std::tuple_size_v<ElementTypes>) {
        if (dtype != static_cast<DType>(candidate))
            return visitDType<candidate + 1>(dtype, std::forward<Visitor>(visitor));
    }
    return visitor(std::tuple_element_t<candidate, ElementTypes>{});
}

constexpr bool isFloating(DType dtype) {
    return dtype >= DType::Float32;
}

constexpr DType realType(Precision precision) {
    return static_cast<DType>(static_cast<int>(DType::Float32) + static_cast<int>(precision));
}

constexpr DType complexType(Precision precision) {
    return static_cast<DType>(static_cast<int>(DType::Complex64) + static_cast<int>(precision));
}

/// For an integer, the least precision that suits every value of its type.
constexpr Precision precisionOf(DType dtype) {
    if (dtype == DType::LongDouble || dtype == DType::ComplexLongDouble)
        return Precision::Extended;
    return dtype <= DType::Int16 || dtype == DType::Float32 || dtype == DType::Complex64 ? Precision::Single
                                                                                         : Precision::Double;
}

/// Converts `count` strided elements. The target type is floating-point, or the same as the source's.
using RowConverter = void (*)(const std::byte* source, Index sourceStride, std::byte* target, Index targetStride,
                              Index count);
RowConverter rowConverter(DType source, DType target);

} // namespace fftx
