#pragma once

#include "filter/FilterTools.h"

// Wiener's filter for a constant noise ratio r: the gain is (1 + r) conj(H) / (|H|² + r max|H|²). So r does not depend
// on the kernel's scale, and the frequency that the kernel passes best, usually the mean, comes back exactly.
namespace fftx {

/// `kernel` is as from namedKernel(). The boundary is Wrap or Extend.
void deconvolve(FilterTools& bench, const Tensor& in, const Tensor& out, const Array& kernel, double noiseRatio,
                Boundary boundary, const Progress& progress);

/// What to draw on the grid's bins. For a line it is the size of the gain. An image can only be dimmed, so there it is
/// the share of the original that comes back.
Array shownDeconvolutionGain(const Array& kernel, const FrequencyGrid& grid, double noiseRatio);

} // namespace fftx
