#pragma once

#include <fftexplorer/Array.h>

#include <span>

// What the arrays of the products in WorkingKinds.cpp hold, each as one row. Each view throws ErrorCode::BadData for
// another array, and refers to the one that it is given.
namespace fftx {

using ComplexValues = std::span<const std::complex<double>>;

/// The longest signal that they take, which bounds their time and size.
inline constexpr Index mostWorkingSamples = Index{1} << 17;

/// All of Centroids; and of Butterflies, the input in bit-reversed order and then each stage's unscaled outputs.
ComplexValues complexValuesOf(const Array& values);

/// Of product::Wound. Given the signal's bins as a second input, that winds at the strongest of them but bin 0.
struct WoundSignal {
    explicit WoundSignal(const Array& values);

    double cycles = 0;
    /// The mean of all the wound samples: the sum of the transform at that frequency, over the length.
    std::complex<double> centre;
    /// The largest magnitude of a sample; not finite if any is not.
    double reach = 0;
    /// The line through the samples, with this many points for each. Zero if that would take more points than were
    /// asked for: they are then samples, picked evenly but not regularly.
    Index pointsPerSample = 0;
    ComplexValues points;
};

/// Of product::Phasors, whose input is the samples. A real signal is the real part of the sum.
struct PhasorSum {
    explicit PhasorSum(const Array& values);

    /// How many bins hold more than round-off. Only the strongest may have been kept.
    Index available = 0;
    /// The slowest first: their turns across the signal, and the arrows at its start.
    std::vector<double> cycles;
    ComplexValues arrows;
    /// The sum at even steps, from the start round to the start again.
    ComplexValues curve;
    /// The corners of what the tips sweep, laid tip to tail; for a real signal, of what their circles do.
    std::complex<double> lowest;
    std::complex<double> highest;
};

/// `index` with its lowest `bits` binary digits backwards.
Index bitReversed(Index index, int bits);

/// exp(2πi turns)
std::complex<double> unitTurn(double turns);

} // namespace fftx
