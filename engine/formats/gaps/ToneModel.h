#pragma once

#include "formats/gaps/Samples.h"

namespace fftx {

struct SteadyTone {
    /// In cycles a step.
    double frequency = 0;
    std::complex<double> amplitude;
};

/// A straight line plus steady sinusoids.
struct ToneModel {
    bool isReal = true;
    /// The position at which phases and the offset hold.
    double centre = 0;
    std::complex<double> offset;
    std::complex<double> slope;
    std::vector<SteadyTone> tones;

    std::complex<double> valueOf(const SteadyTone& tone, double position) const;
    std::complex<double> valueAt(double position) const;
};

/// A model with what it leaves of each sample, and the energy of that.
struct ToneFit {
    ToneModel model;
    SignalValues residual;
    double misfit = 0;

    /// The energy of the steps in the residual, in which slow misfit does not count.
    double roughness() const;
    /// One step of Gauss and Newton for the line and these tones together.
    void improve(const Samples& samples, const std::vector<std::size_t>& group);
    /// Moves a parabola through each piece of the record from the residual to `drift`.
    void takeOutDrift(const Samples& samples, Index pieces, SignalValues& drift);
    /// Gives a tone's values back to the residual, and leaves it with no amplitude.
    void silence(const Samples& samples, std::size_t tone);
};

} // namespace fftx
