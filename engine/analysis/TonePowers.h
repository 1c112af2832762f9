#pragma once

#include <fftexplorer/Array.h>

#include <array>
#include <vector>

namespace fftx {

inline constexpr int highestHarmonic = 6;

/// A record's power, split among its strongest tone, that tone's harmonics and the rest. DC has no share.
struct TonePowers {
    enum class Outcome { Measured, NoTone, UnderOneCycle };
    struct Line {
        /// In cycles a sample, where it lies once it has aliased. Never negative for a real signal.
        double frequency = 0;
        double power = 0;
        /// The lowest order that it cannot be told from, which then has its power; 0 is DC. Otherwise its own.
        int countsAs = 0;
    };

    Outcome outcome = Outcome::NoTone;
    /// The fundamental, and then harmonics 2 and up.
    std::array<Line, highestHarmonic> lines{};
    double noise = 0;
    /// The strongest line besides the fundamental, harmonic or not.
    double spur = 0;
    /// The tone wanders in frequency or level, and its whole skirt counts as the tone.
    bool drifts = false;
};

/// For finite samples along one axis. A steady tone and its harmonics are fitted as sines, so the record need not
/// hold a whole number of cycles, and no window limits the range.
TonePowers splitTonePowers(const Array& samples, bool removesSlope);

/// The power in each bin without a window, once round the spectrum, but with all of each steady tone's in its nearest
/// bin rather than leaked over the others. It adds up to the samples' mean square.
std::vector<double> powersWithoutLeakage(const Array& samples);

} // namespace fftx
