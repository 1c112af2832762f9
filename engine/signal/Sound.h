#pragma once

#include "core/Dataset.h"

namespace fftx {

struct Sound {
    /// Interleaved, and never beyond full scale.
    std::vector<float> samples;
    int channels = 1;
    int rateHz = 8000;
    /// False where the data has no rate in seconds, or one that cannot be heard.
    bool hasOwnRate = false;
};

inline constexpr int longestSoundSeconds = 120;

/// The real part of the data along an axis. Two channels become stereo; of any other axis, the first position plays.
/// Recorded audio keeps its level, while other data loses its mean and peaks at 0.4. Anything under half a second
/// repeats, and the ends fade so that they do not click. NaN and Inf are silent.
Sound soundOf(const Dataset& data, int axis);

} // namespace fftx
