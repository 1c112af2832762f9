#pragma once

#include "analysis/HalfBinCurve.h"
#include "analysis/PeakShape.h"
#include "analysis/Spectra.h"

#include <span>

namespace fftx {

/// The spectrum between the bins around one bin: what endless zero padding would show there.
class ContinuousSpectrum {
public:
    /// `shapes`, one for each axis, must outlive this.
    ContinuousSpectrum(const Spectra& spectra, std::span<const PeakShape> shapes, Index member, const Shape& centre);

    /// The place, in bins, of the highest top within a bin of the centre; unset if the spectrum only slopes there.
    std::optional<std::vector<double>> top() const;
    double levelAt(const std::vector<double>& place) const;

private:
    using Values = std::vector<std::complex<double>>;
    struct Kernel {
        Values weights;
        /// The share of a tone at that place that the weights collect.
        double share = 1;
    };

    Kernel kernelAt(std::size_t axis, double place) const;
    /// For each segment, the bins along one axis, interpolated to `place` on the others.
    Values linesThrough(const std::vector<double>& place, std::size_t along) const;
    double powerOn(const Values& lines, const Kernel& kernel) const;
    std::optional<double> topOn(const Values& lines, std::size_t axis) const;

    std::span<const PeakShape> m_shapes;
    Shape m_lengths;
    Shape m_centre;
    Shape m_taps;
    Index m_segments;
    /// Shape (segments, taps...).
    Values m_patch;
    /// In place of the patch, for spectra without phases.
    std::optional<HalfBinCurve> m_curve;
};

} // namespace fftx
