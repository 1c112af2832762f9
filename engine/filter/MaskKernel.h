#pragma once

#include "filter/FilterSettings.h"
#include "filter/Stack.h"

// A mask on a signal as a convolution, which gives the same result however the signal is cut into blocks.
namespace fftx {

/// The bins over which maskKernel() spreads a step of the gain. Outside them, the gain is right to 1e-5.
inline constexpr double maskEdgeBins = 8;

/// The least width of a band that the mask passes or stops; infinity if it has none.
double narrowestBandOf(const FilterSettings& settings);

/// The centred impulse response of the mask on a line of an even number of points, with one weight fewer than those.
/// It holds doubles, which are complex unless the grid is real.
Array maskKernel(const FrequencyGrid& grid, const FilterSettings& settings);

} // namespace fftx
