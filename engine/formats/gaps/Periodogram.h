#pragma once

#include "formats/gaps/Samples.h"

#include <fftexplorer/Transform.h>

namespace fftx {

struct PeriodogramTop {
    /// In cycles a step.
    double frequency = 0;
    /// The squared sum of the values against that frequency.
    double power = 0;
};

/// Spectra of values at the positions of some samples, and the aliases that those positions give.
class Periodogram {
public:
    explicit Periodogram(const Samples& samples);

    std::vector<double> powersOf(const SignalValues& values);
    /// The frequency between -0.5, or 0 for real data, and 0.5 that the grid cannot tell from this one.
    double folded(double frequency) const;
    double powerAt(const std::vector<double>& powers, double frequency) const;
    /// The `count` highest maxima, strongest first.
    std::vector<PeriodogramTop> highestTops(const std::vector<double>& powers, std::size_t count) const;
    /// The maxima that noise of the level around them would reach in one record out of fifty, strongest first.
    std::vector<PeriodogramTop> significantTops(const std::vector<double>& powers) const;

    /// The share of a tone's power that the samples show at another frequency.
    double coupling(double frequency, double other) const;
    /// The distances from a tone to its few strongest aliases, with their shares of its power.
    const std::vector<PeriodogramTop>& aliases() const { return m_aliases; }

private:
    PeriodogramTop topAt(const std::vector<double>& powers, Index bin) const;

    Index m_sampleCount;
    double m_span;
    bool m_isReal;
    Index m_length;
    GridTaps m_taps;
    Transform m_transform;
    /// The spectrum of a constant, with a top of 1.
    std::vector<double> m_window;
    std::vector<PeriodogramTop> m_aliases;
};

} // namespace fftx
