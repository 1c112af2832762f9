#pragma once

#include "filter/Gains.h"

namespace fftx {

/// The spectrum of data that goes on beyond its ends, where an FFT would take it to repeat. The data is held as a
/// periodic part plus ramps. A ramp that goes on for ever has no frequency along its own axis, so it passes at the gain
/// of zero frequency there, while its height is filtered along the other axes.
class ExtendedSpectrum {
public:
    ExtendedSpectrum(FilterTools& bench, const Tensor& samples, const Progress& progress);

    /// The grid that gains must have. That of a signal is finer than the data's own.
    FrequencyGrid gridFor(FrequencyGrid grid) const;
    void filter(Gains& gains, const Tensor& result, const Progress& progress);

private:
    /// The product of a ramp along each of `axes`.
    struct Ramps {
        std::vector<int> axes;
        /// The full spectrum of its heights, with a length of one on those axes.
        Array heights;
    };
    void takeApart(const Array& values, const std::vector<int>& axes);
    Tensor filteredHeights(Gains& gains) const;

    FilterTools& m_bench;
    Stack m_stack;
    std::vector<Ramps> m_ramps;
    /// The spectrum of a ramp along each axis that can follow another in Ramps::axes.
    std::array<std::vector<std::complex<double>>, 3> m_rampBins;
    Tensor m_rampTable;
    Tensor m_periodicBins;
    Tensor m_product;
    /// Only where the data was lengthened.
    Tensor m_longResult;
};

} // namespace fftx
