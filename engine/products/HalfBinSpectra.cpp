#include "products/HalfBinSpectra.h"

#include <fftexplorer/Transform.h>

#include <algorithm>

namespace fftx {

Spectra withHalfBins(Spectra spectra, const Array& halfBins, bool areHeld) {
    const Index members = halfBins.shape()[0];
    spectra.halfBins = halfBins;
    spectra.areHeld = areHeld;
    spectra.bins =
        halfBins.viewed({{members, 1, spectra.storedShape()[0]}, {halfBins.shape()[1], 0, 2}}).copy(DType::Complex128);
    return spectra;
}

Spectra heldSpectra(const Spectra& spectra) {
    const Index length = spectra.lengths[0];
    const Index rows = std::clamp<Index>((Index{1} << 18) / length, 1, spectra.segments());
    const TransformOptions options{.backend = Backend::Fftw};
    Transform inverse(
        {{rows, length}, {1}, spectra.isReal ? Kind::C2R : Kind::C2C, Direction::Inverse, Precision::Double}, options);
    Transform forward({{rows, 2 * length}, {1}, Kind::C2C, Direction::Forward, Precision::Double}, options);
    const Array padded = Array::zeros(DType::Complex128, {rows, 2 * length});
    const Array held = Array::zeros(DType::Float64, {spectra.members(), 2 * length});
    for (Index member = 0; member < spectra.members(); ++member) {
        double* levels = &held.at<double>({member, 0});
        for (Index first = 0; first < spectra.segments(); first += rows) {
            // The last group overlaps the one before, which a maximum does not notice.
            std::complex<double>* group = spectra.binsOf(member, std::min(first, spectra.segments() - rows));
            inverse.run(Array::wrap(group, {rows, spectra.binCount()})).copyTo(padded.sliced({{}, {0, length}}));
            const Array transformed = forward.run(padded);
            const auto* bins = transformed.data<std::complex<double>>();
            for (Index row = 0; row < rows; ++row) {
                for (Index i = 0; i < 2 * length; ++i, ++bins)
                    levels[i] = std::isnan(bins->real()) ? NAN : std::max(levels[i], std::norm(*bins));
            }
        }
        std::transform(levels, levels + 2 * length, levels, [](double power) { return std::sqrt(power); });
    }
    return withHalfBins(spectra, held, true);
}

} // namespace fftx
