#include "filter/Convolution.h"

#include "core/Lengths.h"

#include <fmt/format.h>

#include <algorithm>

namespace fftx {
namespace {

/// A device compiles a plan for each length, so there they come in few sizes, and a growing kernel seldom needs a new
/// one.
Index convolutionLength(Index least, bool isHost) {
    if (isHost)
        return least < 2 ? least : 2 * nextFastLength((least + 1) / 2);
    const Index power = nextPowerOfTwo(least);
    for (const Index sixteenths : {9, 10, 12, 14}) {
        if (power >= 32 && power / 16 * sixteenths >= least)
            return power / 16 * sixteenths;
    }
    return power;
}

/// `conjugateTaps` may have a batch of its own.
Convolution byFft(FilterTools& bench, const Tensor& in, const Tensor& out, const Tensor& conjugateTaps, Triple lead,
                  Boundary boundary, const Progress& progress) {
    // The FFT wraps round by itself. Otherwise the boundary is written out, far enough that nothing wraps.
    Stack stack = in.stack;
    for (int axis = 0; axis < 3 && boundary != Boundary::Wrap; ++axis)
        stack.lengths[axis] = convolutionLength(stack.lengths[axis] + conjugateTaps.stack.lengths[axis] - 1,
                                                bench.executor().compute().limits().isHost);
    bench.requireRoom(stack, 9);
    Operators& operators = bench.operators();
    const FilterTools::Fft forward = bench.fft(stack, Direction::Forward, progress);
    const FilterTools::Fft inverse = bench.fft(stack, Direction::Inverse, progress);
    const Tensor padded = bench.allocateSamples(stack);
    const Tensor bins = bench.allocateBins(stack);

    const Tensor paddedTaps{padded.buffer, {conjugateTaps.stack.batch, stack.lengths}};
    operators.gather(conjugateTaps, paddedTaps, {}, Boundary::Zero);
    const Tensor response = bench.spectrumOf(paddedTaps, progress);
    return [=, &operators](const Progress&) {
        operators.gather(in, padded, lead, boundary);
        forward(padded, bins);
        operators.combine(BinRule::Correlate, bins, response, bins, 0);
        inverse(bins, padded);
        operators.gather(padded, out, {}, Boundary::Zero);
    };
}

/// One pass for each set of weights.
Convolution bySums(FilterTools& bench, const Tensor& in, const Tensor& out, const std::vector<Array>& passes,
                   Triple lead, Boundary boundary) {
    std::vector<Tensor> taps;
    taps.reserve(passes.size());
    for (const Array& weights : passes)
        taps.push_back(bench.upload(weights, bench.sampleType()));
    const Tensor scratch = taps.size() > 1 ? bench.allocateSamples(in.stack) : Tensor{};
    return [=, &operators = bench.operators()](const Progress& progress) {
        const Tensor* from = &in;
        for (std::size_t i = 0; i < taps.size(); ++i) {
            const Tensor& to = (taps.size() - i) % 2 == 1 ? out : scratch;
            Triple passLead{};
            for (int axis = 0; axis < 3; ++axis)
                passLead[axis] = taps[i].stack.lengths[axis] > 1 ? lead[axis] : 0;
            operators.correlate(*from, taps[i], to, passLead, boundary, progress);
            from = &to;
        }
    };
}

std::vector<Array> passesOf(const Taps& taps, ConvolutionMethod method) {
    if (method == ConvolutionMethod::Direct)
        return {taps.weights};
    std::vector<Array> passes = taps.factors;
    std::erase_if(passes, [](const Array& line) { return line.size() == 1 && line.value({0, 0, 0, 0}) == 1.0; });
    return passes.empty() ? std::vector{taps.weights} : passes;
}

} // namespace

double productCount(const Stack& stack, const Taps& taps, ConvolutionMethod method) {
    double count = 0;
    for (const Array& weights : passesOf(taps, method))
        count += static_cast<double>(weights.size()) * static_cast<double>(stack.size());
    return count;
}

void refuseTooManyProducts(double count, ConvolutionMethod method) {
    constexpr double mostProducts = 1e12;
    if (count > mostProducts)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("The {} method would take {:.1e} products, and its limit is {:.0e}.", nameOf(method),
                                count, mostProducts),
                    "Use the FFT, or a smaller kernel.");
}

Convolution planConvolution(FilterTools& bench, const Tensor& in, const Tensor& out, const Taps& taps,
                            Boundary boundary, ConvolutionMethod method, const Progress& progress) {
    if (method == ConvolutionMethod::Fft) {
        const Array weights = boundary == Boundary::Wrap ? foldedWeights(taps.weights, in.stack.lengths)
                                                         : taps.weights.copy(DType::Complex128);
        for (auto& weight : std::span(weights.data<std::complex<double>>(), weights.size()))
            weight = std::conj(weight);
        return byFft(bench, in, out, bench.upload(weights, bench.sampleType()), taps.lead, boundary, progress);
    }
    if (method == ConvolutionMethod::Separable && taps.factors.empty())
        throw Error(ErrorCode::Unsupported, "The kernel is not separable: it is no product of one line for each axis.",
                    "Use the FFT or the direct method.");
    refuseTooManyProducts(productCount(in.stack, taps, method), method);
    return bySums(bench, in, out, passesOf(taps, method), taps.lead, boundary);
}

Convolution planAutocorrelation(FilterTools& bench, const Tensor& in, const Tensor& out, Boundary boundary,
                                const Progress& progress) {
    const Triple lengths = in.stack.lengths;
    return byFft(bench, in, out, in, {lengths[0] / 2, lengths[1] / 2, lengths[2] / 2}, boundary, progress);
}

} // namespace fftx
