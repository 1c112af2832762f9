#include "analysis/PeakWindow.h"

#include "core/Layouts.h"
#include "core/Parallel.h"
#include "signal/Windows.h"

#include <algorithm>

namespace fftx {
namespace {

/// A sum of cosines leaks into as many bins. Other windows are followed this far, beyond which the search for peaks
/// would take what is left of an offset for a slope.
constexpr Index followedLeakBins = 256;

/// The bins -reach to reach of a window's own spectrum, with a top of 1. They are real, as the window is symmetric.
std::vector<double> windowBins(const WindowSpec& window, Index length) {
    const Index reach = std::min(windowParameter(window.kind) ? followedLeakBins : 4, (length - 1) / 2);
    const std::vector<double> weights = windowWeights(window, std::min(length, 16 * followedLeakBins));
    std::vector<double> bins(2 * reach + 1);
    for (Index bin = 0; bin <= reach; ++bin) {
        const std::complex<double> turn =
            std::polar(1.0, 2 * std::numbers::pi * static_cast<double>(bin) / static_cast<double>(weights.size()));
        std::complex<double> sum;
        for (const double weight : weights)
            sum = (sum + weight) * turn;
        bins[reach + bin] = bins[reach - bin] = sum.real();
    }
    std::ranges::transform(bins, bins.begin(), [top = bins[reach]](double bin) { return bin / top; });
    return bins;
}

/// A product with the window is a short convolution of the bins.
Array convolvedAlong(const Spectra& spectra, std::size_t axis, const std::vector<double>& taps) {
    const Shape shape = spectra.storedShape();
    const Index stride = Layout::packed(shape).strides[axis];
    const Index length = shape[axis];
    const Index reach = std::ssize(taps) / 2;
    const Index binCount = spectra.binCount();
    const Array result = Array::uninitialized(DType::Complex128, spectra.bins.shape());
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
    std::vector<std::vector<double>> leaks;
    Shape extent;
    for (std::size_t axis = 0; axis < spectra.lengths.size(); ++axis) {
        leaks.push_back(windowBins(spectra.windows[axis], spectra.lengths[axis]));
        extent.push_back(std::ssize(leaks.back()));
    }
    std::vector<std::pair<Index, double>> shares;
    Shape tap(extent.size());
    Shape bin = tap;
    do {
        double share = 1;
        for (std::size_t axis = 0; axis < tap.size(); ++axis) {
            bin[axis] = tap[axis] - extent[axis] / 2;
            share *= leaks[axis][tap[axis]];
        }
        if (const Spectra::Cell cell = spectra.cellOf(bin); !cell.isConjugate && std::abs(share) > 1e-13)
            shares.emplace_back(cell.offset, share);
    } while (advance(tap, extent));

    for (Index transform = 0; transform < spectra.members() * spectra.segments(); ++transform) {
        std::complex<double>* const bins = spectra.binsOf(0, transform);
        const std::complex<double> offset = bins[0];
        double rest = 0;
        for (Index i = 1; i < spectra.binCount() && leastShare > 0; ++i)
            rest += std::norm(bins[i]) * (spectra.isReal ? 2 : 1);
        if (std::norm(offset) < leastShare * leastShare * rest)
            continue;
        for (const auto& [at, share] : shares)
            bins[at] -= share * offset;
    }
}

Spectra throughPeakWindow(const Spectra& plain) {
    Spectra windowed = plain;
    for (std::size_t axis = 0; axis < plain.lengths.size(); ++axis) {
        if (plain.lengths[axis] < 16)
            continue;
        windowed.bins = convolvedAlong(windowed, axis, windowBins(peakWindow, plain.lengths[axis]));
        windowed.windows[axis] = peakWindow;
    }
    if (windowed.bins.isSameView(plain.bins))
        windowed.bins = plain.bins.copy(DType::Complex128);
    return windowed;
}

} // namespace fftx
