#pragma once

#include <cstdint>

namespace fftx {

/// Output number `counter` of the SplitMix64 sequence that starts at `state`.
constexpr std::uint64_t splitMix(std::uint64_t state, std::uint64_t counter) {
    std::uint64_t bits = state + (counter + 1) * 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

} // namespace fftx
