#include "filter/Deconvolution.h"

#include "core/DTypes.h"
#include "filter/Kernels.h"
#include "filter/Margins.h"

namespace fftx {

void deconvolve(FilterTools& bench, const Tensor& in, const Tensor& out, const Array& kernel, double noiseRatio,
                Boundary boundary, const Progress& progress) {
    Stack stack = in.stack;
    if (boundary == Boundary::Extend)
        stack.lengths = lengthsWithMargins(stack.lengths, Stack::of(kernel).lengths);
    bench.requireRoom(stack, 12);

    // In double precision, since the bins that matter most are those where the weights nearly cancel.
    const Array conjugateGains = responseOf(kernel, {stack, !isComplex(bench.sampleType())}, Precision::Double);
    const double least = noiseRatio * peakPowerOf(conjugateGains);
    for (auto& bin : std::span(conjugateGains.data<std::complex<double>>(), conjugateGains.size()))
        bin *= (1 + noiseRatio) / (std::norm(bin) + least);

    const bool hasMargins = stack != in.stack;
    const DType type = bench.sampleType();
    const Tensor samples =
        hasMargins ? bench.upload(
                         withLikelyMargins(bench.download(in, type), kernel, stack.lengths, noiseRatio, progress), type)
                   : in;
    const Tensor bins = bench.spectrumOf(samples, progress);
    bench.operators().combine(BinRule::Correlate, bins, bench.upload(conjugateGains, bench.binType()), bins, 0);
    const Tensor restored = hasMargins ? bench.allocateSamples(stack) : out;
    bench.fft(stack, Direction::Inverse, progress)(bins, restored);
    if (hasMargins)
        bench.operators().gather(restored, out, {}, Boundary::Zero);
}

Array shownDeconvolutionGain(const Array& kernel, const FrequencyGrid& grid, double noiseRatio) {
    const Array response = responseOf(kernel, grid, Precision::Double);
    const double least = noiseRatio * peakPowerOf(response);
    Array gains = Array::uninitialized(DType::Float64, response.shape());
    double* gain = gains.data<double>();
    for (const auto& bin : std::span(response.data<std::complex<double>>(), response.size())) {
        const double power = std::norm(bin);
        *gain++ = (1 + noiseRatio) * (grid.isLine() ? std::sqrt(power) : power) / (power + least);
    }
    return gains;
}

} // namespace fftx
