#include "filter/Gains.h"

#include <algorithm>

namespace fftx {

void Gains::reset(const Stack& bins) {
    m_bins = bins;
    m_values.resize(bins.size());
    m_changedChunks.assign((bins.size() + chunkLength - 1) / chunkLength, 1);
}

const Tensor& Gains::tensor(const FilterTools& bench) {
    if (!m_tensor.buffer || m_tensor.stack != m_bins)
        m_tensor = bench.allocate(m_bins, bench.gainType());
    const Index width = elementBytes(bench.gainType());
    const auto start = m_changedChunks.begin();
    for (auto first = start; (first = std::find(first, m_changedChunks.end(), 1)) != m_changedChunks.end();) {
        const auto last = std::find(first, m_changedChunks.end(), 0);
        const Index begin = (first - start) * chunkLength;
        const Index count = std::min((last - start) * chunkLength, m_bins.size()) - begin;
        const Array values = Array::wrap(&m_values[begin], {count}).copy(bench.gainType());
        bench.home().upload(values.base(), *bench.home().part(m_tensor.buffer, begin * width, count * width),
                            count * width);
        std::fill(first, last, 0);
    }
    return m_tensor;
}

} // namespace fftx
