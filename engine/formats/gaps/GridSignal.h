#pragma once

#include "core/Progress.h"
#include "formats/gaps/Samples.h"

namespace fftx {

/// What lies at a grid point. Complete marks a part without gaps, which was copied and has no noise split off.
enum class Coverage : std::uint8_t { LongGap, Sampled, Complete };

/// One signal with gaps or uneven times, on an even grid. Its spectrum is that of `steady` plus `noise`.
struct GridSignal {
    /// The trend and the tones, which run through the gaps.
    std::vector<std::complex<double>> steady;
    /// The rest, with the power that it would have without short gaps. It is zero in long ones.
    std::vector<std::complex<double>> noise;
    /// As in Sampling.
    std::vector<std::complex<double>> filled;
    std::vector<std::complex<double>> measured;
    std::vector<Coverage> coverage;
};

/// There must be at least one sample, and all must lie within the grid's `length` points.
GridSignal putOnGrid(const Samples& samples, Index length, const Progress& progress = {});

} // namespace fftx
