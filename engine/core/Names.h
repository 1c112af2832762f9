#pragma once

#include "core/Backends.h"

#include <fftexplorer/Device.h>
#include <fftexplorer/Transform.h>

#include <array>
#include <span>
#include <string>
#include <string_view>

namespace fftx {

/// An enum gets its command-line and file spellings from an overload of enumNames(), in declaration order.
template <class... Texts>
constexpr auto nameList(Texts... texts) {
    return std::array<std::string_view, sizeof...(Texts)>{texts...};
}

constexpr auto enumNames(Order) {
    return nameList("C", "F");
}
constexpr auto enumNames(Kind) {
    return nameList("c2c", "r2c", "c2r");
}
constexpr auto enumNames(Direction) {
    return nameList("forward", "inverse");
}
constexpr auto enumNames(Precision) {
    return nameList("single", "double", "extended");
}
constexpr auto enumNames(Norm) {
    return nameList("backward", "ortho", "forward");
}
constexpr auto enumNames(Placement) {
    return nameList("out", "in");
}
constexpr auto enumNames(ComplexFormat) {
    return nameList("interleaved", "planar");
}
constexpr auto enumNames(Twiddles) {
    return nameList("table", "hardware");
}
constexpr auto enumNames(DeviceType) {
    return nameList("gpu", "cpu", "other");
}
constexpr auto enumNames(Route) {
    return nameList("native", "looped", "repacked", "split", "chirp-z", "streamed");
}
constexpr auto enumNames(DType) {
    return nameList("uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64",
                    "longdouble", "complex64", "complex128", "clongdouble");
}

template <class Enum>
std::string nameOf(Enum value) {
    return std::string(enumNames(value).at(static_cast<std::size_t>(value)));
}

/// The position of `text` among `names`, in any letter case. Throws ErrorCode::Usage, listing the names.
std::size_t indexOfName(std::span<const std::string_view> names, std::string_view text);

template <class Enum>
Enum parseName(std::string_view text) {
    return static_cast<Enum>(indexOfName(enumNames(Enum{}), text));
}

} // namespace fftx
