#pragma once

#include "fold/Fold.h"

#include <array>
#include <deque>

namespace fftx {

/// Joins the folds of a live signal's blocks, wherever each was computed, into a mean over the latest stretch of time,
/// a maximum and a waterfall. Time is the signal's first axis, and any channels its second.
class RunningFold {
public:
    explicit RunningFold(Index columns) : m_columns(columns) {}

    /// The block ends at `time`, and the mean is to span `averaging`, both in seconds. It spans whole blocks, at least
    /// one, and up to a sixteenth more than is asked for.
    void add(const Fold& block, double time, double averaging);
    /// Leaves columns empty, for samples that were dropped.
    void skip(Index columns) { m_skipped += columns; }
    /// The maximum starts again with the next block, and so does the mean.
    void restart() { m_isRestarting = true; }

    /// Its last column is the newest. Null before the first block.
    std::shared_ptr<const Fold> snapshot() const;

private:
    /// The newest rows of an array. Rows are only ever appended, so a view needs no copy and never changes.
    class Scroll {
    public:
        void append(const Array& rows, Index emptyRows, Index kept, bool hasChannels);
        Array newest(Index kept) const { return m_store.sliced({{m_end - kept, m_end}}); }

    private:
        Array m_store;
        Index m_end = 0;
    };

    /// Of the three arrays of FoldedBins.
    using Powers = std::array<std::vector<double>, 3>;
    struct Period {
        double start = 0;
        double end = 0;
        Powers sums;
        std::vector<Index> segments;
    };

    void addToMean(const Fold& block, double time, double averaging);
    void addToMaximum(const Fold& block);

    Index m_columns;
    Index m_skipped = 0;
    bool m_isRestarting = false;
    std::optional<Fold> m_latest;
    std::deque<Period> m_periods;
    FoldedBins m_maximum;
    std::array<Scroll, 3> m_scrolls;
};

} // namespace fftx
