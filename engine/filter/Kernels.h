#pragma once

#include "filter/FilterSettings.h"
#include "filter/Stack.h"

namespace fftx {

/// Whether the kernel slides over the data, which any ConvolutionMethod can do.
constexpr bool slidesKernel(FilterOperation operation) {
    return operation == FilterOperation::Convolve || operation == FilterOperation::Correlate;
}
/// Whether the data is continued or else wrapped round, and never met by zeros or clamped.
constexpr bool canExtendEnds(FilterOperation operation) {
    return operation == FilterOperation::Mask || operation == FilterOperation::Deconvolve;
}
/// Whether its weights are a job's operand, and not made by namedKernel().
constexpr bool isLoadedKernel(KernelKind kind) {
    return kind == KernelKind::File || kind == KernelKind::Generated;
}

/// It amplifies no frequency much more than five times.
inline constexpr double defaultNoiseRatio = 0.01;

/// Along each of `rank` axes, for any kernel but a file's. Throws ErrorCode::TooLarge.
Index kernelWidthOf(const KernelSpec& spec, int rank);

/// Weights as complex doubles, packed, in a stack with a batch of one. `rank` is the number of filtered axes. They
/// match SciPy's gaussian_filter, uniform_filter (for odd widths), sobel and laplace.
Array namedKernel(const KernelSpec& spec, int rank);

/// A convolution or correlation in one form: out[i] = sum over k of weights[k] in[i + k - lead].
struct Taps {
    /// As from namedKernel().
    Array weights;
    Triple lead{};
    /// One line of weights for each axis, whose outer product is `weights`; empty if there are none.
    std::vector<Array> factors;
};

/// Centres the kernel as scipy.ndimage does, also where a length is even. It counts as separable if its factors
/// reproduce it to the rounding of `precision`.
Taps tapsOf(const Array& kernel, bool correlates, Precision precision);

/// The weights wrapped round into a stack of at most these lengths.
Array foldedWeights(const Array& weights, Triple lengths);

/// The frequency response on each of the grid's bins, about the kernel's centre.
Array responseOf(const Array& kernel, const FrequencyGrid& grid, Precision precision);
/// The largest squared size in a response of doubles. Throws ErrorCode::BadData if there is none to divide by.
double peakPowerOf(const Array& response);

/// The size of the frequency response on each of the grid's bins, over its largest.
Array relativeResponse(const Array& kernel, const FrequencyGrid& grid);

} // namespace fftx
