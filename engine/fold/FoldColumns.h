#pragma once

#include "fold/SampleSurvey.h"

namespace fftx {

/// The newest columns of a spectrogram and of the envelope under it, in a ring.
class FoldColumns {
public:
    explicit FoldColumns(const FoldPlan& plan);

    void include(const SegmentBatch& batch, const SampleSurvey& survey);
    /// The survey of the same segments comes first. `scale` multiplies the root of each power.
    void include(const SegmentSums& sums, double scale);
    void copyInto(Fold& fold) const;

private:
    template <class Cell>
    void includeCells(const SegmentSums& sums, double scale);
    /// Makes room for this column.
    void reach(Index column);
    std::byte* cellsOf(Index channel, Index column) const;
    Index slotOf(Index channel, Index column) const { return channel * m_plan.columns + column % m_plan.columns; }

    FoldPlan m_plan;
    /// Shape (channels, columns, bins).
    Array m_cells;
    /// In the data's units.
    std::vector<SampleRange> m_ranges;
    Index m_first = 0;
};

/// A view of an array of shape (channels, n) or (channels, n, bins) with the data's own axes, n in place of time.
Array inDataShape(const Array& byChannel, const FoldPlan& plan);

} // namespace fftx
