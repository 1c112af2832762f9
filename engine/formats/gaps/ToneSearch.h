#pragma once

#include "formats/gaps/ToneModel.h"

namespace fftx {

struct FoundTones : ToneFit {
    /// At each sample, a drift that is too slow for tones, which the residual has lost too; else zeros.
    SignalValues drift;
    /// The greatest share of a tone's power that the samples show at an alias; zero if they have none to speak of.
    double aliasShare = 0;
};

struct ToneLimits {
    /// Tones closer than this, in cycles a step, count as one.
    double resolution = 0;
    std::size_t mostTones = 0;
    /// The search ends at the first peak that is no line, such as a tone that changes. Otherwise a cluster of steady
    /// tones imitates that.
    bool onlyLines = false;
};

/// Least squares at the samples' true positions, taking out the strongest tone that stands above the noise around it
/// until none is left.
FoundTones findTones(const Samples& samples, ToneLimits limits);

} // namespace fftx
