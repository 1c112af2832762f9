#pragma once

#include <fftexplorer/Transform.h>

#include <complex>

// Bluestein's identity: with w[k] = exp(-i pi k^2 / N), X[k] = w[k] * sum over j of (x[j] w[j]) conj(w[k - j]).
// The sum is a convolution, which a pair of transforms computes.
namespace fftx {

/// w, or its conjugate for the inverse transform.
std::vector<std::complex<long double>> chirpOf(Index length, Direction direction);

/// How many values go in and come out. Real data has only half a spectrum, which shortens the convolution.
struct ChirpReach {
    Index inputs = 0;
    Index outputs = 0;

    Index leastPadded() const { return inputs + outputs - 1; }
};

/// The spectrum of conj(w) wrapped round `padded` points, one precision higher than the transform that it serves.
Array chirpSpectrum(const std::vector<std::complex<long double>>& chirp, ChirpReach reach, Index padded,
                    Precision precision);

} // namespace fftx
