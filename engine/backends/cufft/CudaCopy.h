#pragma once

#include "compute/Remap.h"

#include <array>
#include <cstdint>

namespace fftx {

/// The last parameter of the kernel in Copy.ptx, which reads it by offsets. Before it come the addresses of the first
/// element on each side.
struct CudaCopyShape {
    struct Axis {
        std::int64_t length = 1;
        std::int64_t fromStrideBytes = 0;
        std::int64_t toStrideBytes = 0;
        /// In a Hermitian projection, the real length on the halved axis, and -1 on the other transformed ones.
        std::int64_t role = 0;
    };

    std::int64_t count = 0;
    std::int64_t rank = 0;
    /// Real numbers in an element.
    std::int64_t parts = 1;
    /// In the working precision.
    union {
        double inDouble;
        float inSingle;
    } scale{};
    /// The target's fastest first.
    std::array<Axis, maxRank> axes;
};
static_assert(sizeof(CudaCopyShape) == 288);

/// For a remap that isPlainCopy().
CudaCopyShape cudaCopyShapeOf(const Remap& remap);
std::string cudaCopyPtx(Precision precision);

} // namespace fftx
