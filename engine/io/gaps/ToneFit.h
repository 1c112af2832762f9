#pragma once

#include <fftexplorer/Array.h>

#include <span>

namespace fftx {

/// Values at rising positions, which count the steps of a grid and may lie between its points.
struct Samples {
    std::vector<double> positions;
    std::vector<std::complex<double>> values;
    bool isReal = true;

    Index size() const { return std::ssize(positions); }
};

/// Adds a value to the grid points around a position, as a band-limited impulse.
void spreadOnGrid(std::span<std::complex<double>> grid, double position, std::complex<double> value);

/// A straight line plus steady sinusoids.
struct ToneModel {
    struct Tone {
        /// In cycles a step.
        double frequency = 0;
        std::complex<double> amplitude;
    };
    bool isReal = true;
    /// The position at which phases and the offset hold.
    double centre = 0;
    std::complex<double> offset;
    std::complex<double> slope;
    std::vector<Tone> tones;

    std::complex<double> valueOf(const Tone& tone, double position) const;
    std::complex<double> valueAt(double position) const;
};

struct ToneFit {
    ToneModel model;
    /// At each sample, a drift that is too slow for tones; else zeros.
    std::vector<std::complex<double>> drift;
    /// What those two leave of each sample, and its energy.
    std::vector<std::complex<double>> residual;
    double misfit = 0;
};

/// Least squares at the samples' true positions, taking out the strongest tone that stands above the noise around it
/// until none is left. Tones closer than `resolution`, in cycles a step, count as one.
ToneFit fitTones(const Samples& samples, double resolution, std::size_t mostTones);

} // namespace fftx
