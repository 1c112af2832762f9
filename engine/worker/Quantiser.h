#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// Rounds a picture's values to codes of a few bits. The steps are even within `scale` of `centre` and grow in
/// proportion beyond, so that a lone peak costs the rest little. The extremes, zero, NaN and the infinities are exact.
struct Quantiser {
    static constexpr int fewestBits = 6;
    static constexpr int mostBits = 16;

    int bits = mostBits;
    double lowest = 0;
    double highest = 0;
    double centre = 0;
    double scale = 1;

    /// The values are float32 or float64, and packed.
    static Quantiser fittedTo(const Array& values, int bits);
    /// A row of bytes.
    Array encode(const Array& values) const;
    /// Throws MalformedMessage.
    Array decode(const Array& codes, DType dtype, const Shape& shape) const;
};

} // namespace fftx
