#pragma once

#include "filter/FilterTools.h"

namespace fftx {

/// A gain for each bin, edited on the host. Only the parts that changed travel to the device.
class Gains {
public:
    /// Every gain then counts as changed, and has no particular value.
    void reset(const Stack& bins);

    const Stack& bins() const { return m_bins; }
    double* data() { return m_values.data(); }
    void set(Index bin, double gain) {
        m_values[bin] = gain;
        m_changedChunks[bin / chunkLength] = 1;
    }

    /// Brings the workbench's copy up to date. It must be the same workbench each time.
    const Tensor& tensor(const FilterTools& bench);

private:
    /// Also a multiple of any device's alignment.
    static constexpr Index chunkLength = 8192;

    Stack m_bins;
    std::vector<double> m_values;
    std::vector<char> m_changedChunks;
    Tensor m_tensor;
};

} // namespace fftx
