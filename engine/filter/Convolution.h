#pragma once

#include "filter/FilterTools.h"
#include "filter/Kernels.h"

namespace fftx {

/// A convolution whose buffers, plans and kernel are on the device. Each call computes it anew from its input.
using Convolution = std::function<void(const Progress&)>;

/// The products that a direct or separable convolution takes.
double productCount(const Stack& stack, const Taps& taps, ConvolutionMethod method);

/// Throws ErrorCode::TooLarge if that many would keep a device busy for minutes.
void refuseTooManyProducts(double count, ConvolutionMethod method);

/// Throws if the method does not suit the kernel, or would keep the device busy for minutes.
Convolution planConvolution(FilterTools& bench, const Tensor& in, const Tensor& out, const Taps& taps,
                            Boundary boundary, ConvolutionMethod method, const Progress& progress);

/// Correlates each member of the batch with itself, by FFT. Zero lag lies at half of each length, rounded down.
Convolution planAutocorrelation(FilterTools& bench, const Tensor& in, const Tensor& out, Boundary boundary,
                                const Progress& progress);

} // namespace fftx
