#pragma once

#include <fftexplorer/Transform.h>

#include <complex>

// Bluestein's identity: with w[k] = exp(-i pi k^2 / N), X[k] = w[k] * sum over j of (x[j] w[j]) conj(w[k - j]).
// The sum is a convolution, which a pair of transforms of any length from 2N - 1 computes.
namespace fftx {

/// w, or its conjugate for the inverse transform.
std::vector<std::complex<long double>> chirpOf(Index length, Direction direction);

/// The spectrum of conj(w) wrapped round `padded` points, one precision higher than the transform that it serves.
Array chirpSpectrum(const std::vector<std::complex<long double>>& chirp, Index padded, Precision precision);

} // namespace fftx
