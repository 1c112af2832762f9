#include "analysis/PeakWindow.h"

#include "core/Layouts.h"
#include "core/Parallel.h"
#include "signal/Windows.h"

#include <algorithm>

namespace fftx {
namespace {

/// The bins -3 to 3 of peakWindow's spectrum, which are all that it has: its cosines' weights over the constant's.
std::vector<double> peakWindowTaps() {
    constexpr Index length = 16;
    const std::vector<double> weights = windowWeights(peakWindow, length);
    std::vector<double> taps(7);
    for (Index tap = 0; tap < std::ssize(taps); ++tap) {
        for (Index n = 0; n < length; ++n)
            taps[tap] += weights[n] * std::cos(2 * std::numbers::pi * static_cast<double>((tap - 3) * n) / length);
    }
    std::ranges::transform(taps, taps.begin(), [top = taps[3]](double tap) { return tap / top; });
    return taps;
}

/// What an offset of 1 puts into each stored bin.
std::vector<double> binsOfAnOffset(const Spectra& spectra) {
    std::vector<double> shares{1};
    const Shape shape = spectra.storedShape();
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::vector<double>& bins = spectra.windowBins[axis];
        std::vector<double> grown(shares.size() * shape[axis]);
        for (Index row = 0; row < std::ssize(shares); ++row) {
            for (Index bin = 0; bin < shape[axis] && shares[row] != 0; ++bin) {
                if (const Index distance = std::min(bin, spectra.lengths[axis] - bin); distance < std::ssize(bins))
                    grown[row * shape[axis] + bin] = shares[row] * bins[distance];
            }
        }
        shares = std::move(grown);
    }
    return shares;
}

/// A product with the window is a short convolution of the bins.
Array convolvedAlong(const Spectra& spectra, std::size_t axis, const std::vector<double>& taps) {
    const Shape shape = spectra.storedShape();
    const Index stride = Layout::packed(shape).strides[axis];
    const Index length = shape[axis];
    const Index reach = std::ssize(taps) / 2;
    const Index binCount = spectra.binCount();
    Array result = Array::uninitialized(DType::Complex128, spectra.bins.shape());
    const std::complex<double>* const from = spectra.binsOf(0, 0);
    auto* const to = result.data<std::complex<double>>();
    parallelFor(result.size() / stride, stride * 8, [&](Index begin, Index end) {
        for (Index row = begin; row < end; ++row) {
            const bool isInner = row % length >= reach && row % length + reach < length;
            for (Index at = row * stride; at < (row + 1) * stride; ++at) {
                std::complex<double> sum;
                if (isInner) {
                    for (Index tap = -reach; tap <= reach; ++tap)
                        sum += taps[reach + tap] * from[at + tap * stride];
                } else {
                    Shape bin = positionAt(shape, at % binCount);
                    bin[axis] -= reach;
                    for (Index tap = 0; tap <= 2 * reach; ++tap, ++bin[axis])
                        sum += taps[tap] * spectra.cellOf(bin).in(from + at - at % binCount);
                }
                to[at] = sum;
            }
        }
    });
    return result;
}

} // namespace

void removeOffset(Spectra& spectra, double leastShare) {
    const std::vector<double> shares = binsOfAnOffset(spectra);
    for (Index transform = 0; transform < spectra.members() * spectra.segments(); ++transform) {
        std::complex<double>* const bins = spectra.binsOf(0, transform);
        const std::complex<double> offset = bins[0];
        double rest = 0;
        for (Index i = 1; i < spectra.binCount() && leastShare > 0; ++i)
            rest += std::norm(bins[i]) * (spectra.isReal ? 2 : 1);
        if (std::norm(offset) < leastShare * leastShare * rest)
            continue;
        for (Index i = 0; i < spectra.binCount(); ++i)
            bins[i] -= shares[i] * offset;
    }
}

Spectra throughPeakWindow(const Spectra& plain) {
    Spectra windowed = plain;
    const std::vector<double> taps = peakWindowTaps();
    for (std::size_t axis = 0; axis < plain.lengths.size(); ++axis) {
        if (plain.lengths[axis] < shortestForPeakWindow)
            continue;
        windowed.bins = convolvedAlong(windowed, axis, taps);
        windowed.windowBins[axis].assign(taps.begin() + 3, taps.end());
        windowed.windows[axis] = peakWindow;
    }
    if (windowed.bins.isSameView(plain.bins))
        windowed.bins = plain.bins.copy(DType::Complex128);
    return windowed;
}

Spectra spectraToSearch(const Spectra& spectra, bool usesOwnWindow) {
    Spectra searched = usesOwnWindow ? throughPeakWindow(spectra) : spectra;
    if (!usesOwnWindow)
        searched.bins = spectra.bins.copy(DType::Complex128);
    removeOffset(searched, leastOffsetShare(usesOwnWindow));
    return searched;
}

} // namespace fftx
