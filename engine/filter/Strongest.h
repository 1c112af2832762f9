#pragma once

#include "filter/Gains.h"
#include "filter/KeptShare.h"

namespace fftx {

/// The coefficients of each member of a batch, in order of strength.
class Ranking {
public:
    /// `spectrum` is packed, with the shape of `grid.bins()`.
    Ranking(const FrequencyGrid& grid, const Array& spectrum);

    /// Keeps `count` coefficients of each full spectrum. Real data has them in conjugate pairs, which stay together,
    /// so one more may be kept.
    KeptShare keep(Index count);
    Gains& gains() { return m_gains; }

private:
    struct Entry {
        double power;
        Index bin;
    };
    /// The bin that holds this one's conjugate, which may be itself; -1 if that is not stored.
    Index storedTwin(Index bin) const;

    FrequencyGrid m_grid;
    /// One entry for each pair.
    std::vector<std::vector<Entry>> m_members;
    Gains m_gains;
};

} // namespace fftx
