#include "filter/Strongest.h"

#include "core/Parallel.h"

#include <algorithm>
#include <limits>

namespace fftx {

Ranking::Ranking(const FrequencyGrid& grid, const Array& spectrum) : m_grid(grid), m_members(grid.stack.batch) {
    const Index points = grid.bins().points();
    parallelFor(grid.stack.batch, 16 * points, [&](Index begin, Index end) {
        for (Index member = begin; member < end; ++member) {
            const Array values = spectrum.sliced({{member, member + 1}}).copy(DType::Complex128);
            const auto* const bins = values.data<std::complex<double>>();
            std::vector<Entry>& entries = m_members[member];
            entries.reserve(points);
            for (Index bin = 0; bin < points; ++bin) {
                const double power = std::norm(bins[bin]);
                if (const Index twin = storedTwin(bin); twin < 0 || twin >= bin)
                    entries.push_back({std::isnan(power) ? std::numeric_limits<double>::infinity() : power, bin});
            }
            std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
                return a.power != b.power ? a.power > b.power : a.bin < b.bin;
            });
        }
    });
}

Index Ranking::storedTwin(Index bin) const {
    if (!m_grid.isReal)
        return bin;
    const Triple lengths = m_grid.bins().lengths;
    const Index x = bin % lengths[2];
    if (x != 0 && 2 * x != m_grid.stack.lengths[2])
        return -1;
    const Index row = bin / lengths[2];
    return (wrappedIndex(-(row / lengths[1]), lengths[0]) * lengths[1] + wrappedIndex(-row, lengths[1])) * lengths[2] +
           x;
}

KeptShare Ranking::keep(Index count) {
    m_gains.reset(m_grid.bins());
    double* gains = m_gains.data();
    std::fill_n(gains, m_gains.bins().size(), 0.0);
    KeptShare share{.total = m_grid.stack.size()};
    double keptPower = 0;
    double lostPower = 0;
    for (const std::vector<Entry>& entries : m_members) {
        Index kept = 0;
        for (const Entry& entry : entries) {
            const Index twin = storedTwin(entry.bin);
            const int weight = twin == entry.bin ? 1 : 2;
            (kept < count ? keptPower : lostPower) += weight * entry.power;
            if (kept < count) {
                gains[entry.bin] = gains[twin < 0 ? entry.bin : twin] = 1;
                kept += weight;
            }
        }
        share.kept += kept;
        gains += m_gains.bins().points();
    }
    // By Parseval's theorem, the error is what was left out.
    if (const double total = keptPower + lostPower; total > 0) {
        share.energy = keptPower / total;
        share.error = std::sqrt(lostPower / total);
    }
    return share;
}

} // namespace fftx
