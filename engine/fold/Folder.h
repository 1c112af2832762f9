#pragma once

#include "fold/FoldColumns.h"

namespace fftx {

/// A batch that has been surveyed, with the sums that its reducer gave meanwhile.
struct ReducedBatch {
    SegmentBatch batch;
    SampleSurvey survey;
    std::vector<SegmentSums> sums;
};

/// For a block that starts with this segment of the signal, and holds at most the reducer's batch. The last two are as
/// for surveyBatch().
ReducedBatch reduceBatch(const FoldPlan& plan, SegmentReducer& reducer, const SampleBlock& block, Index firstSegment,
                         Index segments, bool startsSignal, bool endsSignal);

/// Folds the segments of a signal that comes in blocks, in memory that does not grow. One thread at a time uses it.
///
///     Folder folder(planFold(job, resolveJob(job), {.columns = 512, .segmentsPerColumn = 8}));
///     folder.add(samplesOf(block));
///     result.fold = std::make_shared<Fold>(folder.snapshot());
class Folder {
public:
    /// The reducer is for the plan's steps, and serves nobody else meanwhile. Null takes FFTW.
    explicit Folder(FoldPlan plan, std::shared_ptr<SegmentReducer> reducer = {});

    const FoldPlan& plan() const { return m_plan; }
    SegmentReducer& reducer() const { return *m_reducer; }

    /// The samples that follow the last ones: any number of them, with the sliced data's other axes. All blocks have
    /// one type. What does not complete a segment waits for the next block.
    void add(const SampleBlock& block);
    /// For a caller that cuts the signal itself, which saves a copy: a block that starts where the next segment does.
    /// The samples after its last segment are dropped, and reach the envelope only if they end the signal.
    void addSegments(const SampleBlock& block, bool endsSignal);
    /// For a caller that also reduces them itself: the next segments.
    void addReduced(const ReducedBatch& reduced);
    /// This many samples are missing before the next block. No segment spans the gap, and its columns stay empty.
    void skip(Index samples);

    /// Empties the mean and the maximum. The columns go on.
    void restartAverages();
    /// A copy of all that has been added.
    Fold snapshot();

private:
    void requireFitting(const SampleBlock& block) const;
    void addBatch(const SampleBlock& block, Index segments, bool endsSignal);
    void include(const SegmentSums& sums);
    FoldedBins foldedBins(const std::vector<double>& powers, bool isSum) const;

    FoldPlan m_plan;
    std::shared_ptr<SegmentReducer> m_reducer;
    std::optional<FoldColumns> m_columns;

    /// Room for a batch, of which the first `m_waiting` samples are in use.
    SampleBlock m_buffer;
    Index m_waiting = 0;
    /// After a gap, the samples before the next segment's start.
    Index m_unwanted = 0;
    bool m_startsSignal = true;

    /// Shape (channels, bins of all lanes). They count in squares of `m_unit`, so that none overflows.
    std::vector<double> m_sums;
    std::vector<double> m_maxima;
    double m_unit = 0;
    /// Only its counts are kept up.
    Fold m_counts;
};

} // namespace fftx
