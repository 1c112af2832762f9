#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

// The fixtures are written byte by byte from the specifications. The fuzzer takes its seeds from them too.
namespace fftx::fixture {

/// Stands in every field that may name a person.
inline const std::string plantedName = "Zebulon";

template <class T>
std::string packed(const std::vector<T>& values, bool isBig = false) {
    std::string bytes;
    for (const T& value : values) {
        std::string one(reinterpret_cast<const char*>(&value), sizeof value);
        if (isBig != (std::endian::native == std::endian::big))
            std::ranges::reverse(one);
        bytes += one;
    }
    return bytes;
}

/// 0, 1, 2, ...
template <class T>
std::string counting(int count, bool isBig = false) {
    std::vector<T> values(count);
    for (int i = 0; i < count; ++i)
        values[i] = T(i);
    return packed(values, isBig);
}

} // namespace fftx::fixture
