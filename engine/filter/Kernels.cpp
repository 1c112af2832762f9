#include "filter/Kernels.h"

#include "backends/fftw/Fftw.h"
#include "plan/Runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace fftx {
namespace {

using Weight = std::complex<double>;

std::span<Weight> weightsIn(const Array& kernel) {
    return {kernel.data<Weight>(), static_cast<std::size_t>(kernel.size())};
}

void forEachWeight(const Array& kernel, const std::function<void(Triple at, Weight& weight)>& visit) {
    const Triple size = Stack::of(kernel).lengths;
    Index i = 0;
    for (Weight& weight : weightsIn(kernel)) {
        visit({i / size[2] / size[1], i / size[2] % size[1], i % size[2]}, weight);
        ++i;
    }
}

/// `offset` is from the centre.
double namedWeight(const KernelSpec& spec, const std::array<double, 3>& offset, int rank) {
    const double squared = std::inner_product(offset.begin(), offset.end(), offset.begin(), 0.0);
    const auto sobel = [&](int along) {
        double weight = -offset[along];
        for (int axis = 3 - rank; axis < 3; ++axis)
            weight *= axis != along && offset[axis] == 0 ? 2 : 1;
        return weight;
    };
    switch (spec.kind) {
    case KernelKind::Gaussian: return squared == 0 ? 1 : std::exp(-squared / (2 * spec.size * spec.size));
    case KernelKind::Disc: return 4 * squared <= spec.size * spec.size ? 1 : 0;
    case KernelKind::SobelX: return sobel(2);
    case KernelKind::SobelY: return sobel(1);
    case KernelKind::Laplacian: return squared == 0 ? -2 * rank : squared == 1 ? 1 : 0;
    default: return 1;
    }
}

/// If the weights are an outer product, the lines through the largest of them are its factors.
std::vector<Array> factorsOf(const Array& weights, double tolerance) {
    Triple peak{};
    Weight largest;
    forEachWeight(weights, [&](Triple at, Weight& weight) {
        if (std::norm(weight) > std::norm(largest))
            std::tie(peak, largest) = std::pair(at, weight);
    });
    std::vector<Array> factors;
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<Slice> line(4);
        for (int other = 0; other < 3; ++other)
            line[other + 1] = other == axis ? Slice{} : Slice{peak[other], peak[other] + 1};
        for (Weight& weight : weightsIn(factors.emplace_back(weights.sliced(line).copy(DType::Complex128))))
            weight /= axis == 2 || largest == 0.0 ? 1 : largest;
    }
    double missed = 0;
    double total = 0;
    forEachWeight(weights, [&](Triple at, Weight& weight) {
        missed += std::norm(weight -
                            weightsIn(factors[0])[at[0]] * weightsIn(factors[1])[at[1]] * weightsIn(factors[2])[at[2]]);
        total += std::norm(weight);
    });
    return missed <= tolerance * tolerance * total ? factors : std::vector<Array>();
}

} // namespace

Index kernelWidthOf(const KernelSpec& spec, int rank) {
    constexpr double mostWeights = 1 << 24;
    const double width = spec.kind == KernelKind::Gaussian ? 2 * std::floor(4 * spec.size + 0.5) + 1
                         : spec.kind <= KernelKind::Disc || spec.kind == KernelKind::Generated ? spec.size
                                                                                               : 3;
    if (std::pow(width, rank) > mostWeights)
        throw Error(ErrorCode::TooLarge,
                    fmt::format("A kernel {:g} samples wide has more than {} weights.", width, mostWeights),
                    "Make it smaller, or use a low-pass filter.");
    return static_cast<Index>(width);
}

Array namedKernel(const KernelSpec& spec, int rank) {
    if (spec.kind == KernelKind::SobelY && rank < 2)
        throw Error(ErrorCode::Usage, "The data has no y axis to filter.", "Use sobel-x.");

    Stack stack;
    std::fill(stack.lengths.end() - rank, stack.lengths.end(), kernelWidthOf(spec, rank));
    Array kernel = Array::uninitialized(DType::Complex128, stack.shape());
    double sum = 0;
    forEachWeight(kernel, [&](Triple at, Weight& weight) {
        std::array<double, 3> offset{};
        for (int axis = 0; axis < 3; ++axis)
            offset[axis] = static_cast<double>(2 * at[axis] + 1 - stack.lengths[axis]) / 2;
        weight = namedWeight(spec, offset, rank);
        sum += weight.real();
    });
    for (Weight& weight : weightsIn(kernel))
        weight /= spec.kind <= KernelKind::Disc ? sum : 1;
    return kernel;
}

Taps tapsOf(const Array& kernel, bool correlates, Precision precision) {
    Taps taps{kernel.copy(DType::Complex128)};
    const std::span<Weight> weights = weightsIn(taps.weights);
    if (correlates)
        std::ranges::transform(weights, weights.begin(), [](Weight weight) { return std::conj(weight); });
    else
        std::reverse(weights.begin(), weights.end());
    for (int axis = 0; axis < 3; ++axis)
        taps.lead[axis] = (kernel.shape()[axis + 1] - (correlates ? 0 : 1)) / 2;
    taps.factors = factorsOf(taps.weights, precision == Precision::Single ? 0x1p-21 : 0x1p-48);
    return taps;
}

Array foldedWeights(const Array& weights, Triple lengths) {
    for (int axis = 0; axis < 3; ++axis)
        lengths[axis] = std::min(lengths[axis], weights.shape()[axis + 1]);
    Array folded = Array::zeros(DType::Complex128, Stack{1, lengths}.shape());
    auto* const sums = folded.data<Weight>();
    forEachWeight(weights, [&](Triple at, Weight& weight) {
        sums[(at[0] % lengths[0] * lengths[1] + at[1] % lengths[1]) * lengths[2] + at[2] % lengths[2]] += weight;
    });
    return folded;
}

Array responseOf(const Array& kernel, const FrequencyGrid& grid, Precision precision) {
    const Triple lengths = grid.stack.lengths;
    const TransformSpec spec{.shape = Stack{1, lengths}.shape(),
                             .axes = {1, 2, 3},
                             .kind = grid.isReal ? Kind::R2C : Kind::C2C,
                             .precision = precision};
    const Array padded = Array::zeros(spec.inputType(), spec.shape);
    const Triple size = Stack::of(kernel).lengths;
    const auto place = [&]<class Real>(Real) {
        auto* const parts = reinterpret_cast<Real*>(padded.base());
        forEachWeight(kernel, [&](Triple at, Weight& weight) {
            Index i = 0;
            for (int axis = 0; axis < 3; ++axis)
                i = i * lengths[axis] + wrappedIndex(at[axis] - size[axis] / 2, lengths[axis]);
            parts[grid.isReal ? i : 2 * i] += static_cast<Real>(weight.real());
            if (!grid.isReal)
                parts[2 * i + 1] += static_cast<Real>(weight.imag());
        });
    };
    precision == Precision::Single ? place(0.0F) : place(0.0);
    return transformOnce(makeFftw(FftwPlanner::Estimate), spec, padded).copy(spec.outputType());
}

double peakPowerOf(const Array& response) {
    double peak = 0;
    for (const Weight bin : weightsIn(response))
        peak = std::max(peak, std::norm(bin));
    if (!(peak > 1e-200 && peak < 1e200))
        throw Error(ErrorCode::BadData, "The kernel's response is zero or out of range, so it cannot be undone.",
                    "Check its weights.");
    return peak;
}

Array relativeResponse(const Array& kernel, const FrequencyGrid& grid) {
    const Array bins = responseOf(kernel, grid, Precision::Single);
    Array response = Array::uninitialized(DType::Float32, bins.shape());
    const std::span sizes(response.data<float>(), response.size());
    std::ranges::transform(std::span(bins.data<std::complex<float>>(), bins.size()), sizes.begin(),
                           [](Weight bin) { return static_cast<float>(std::sqrt(std::norm(bin))); });
    const float largest = *std::max_element(sizes.begin(), sizes.end());
    for (float& size : sizes)
        size /= largest > 0 ? largest : 1;
    return response;
}

} // namespace fftx
