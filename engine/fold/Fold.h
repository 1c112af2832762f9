#pragma once

#include "analysis/Scale.h"
#include "jobs/Job.h"

namespace fftx {

/// What to keep of a signal's segments, besides the mean and the maximum of each bin.
struct FoldRequest {
    /// The most columns of the spectrogram and the envelope; zero for neither. Very long segments get fewer.
    Index columns = 0;
    /// Zero spreads the job's segments over the columns. Otherwise the signal may go on for ever, and only the newest
    /// columns are kept.
    Index segmentsPerColumn = 0;
    /// Whether peaks will be measured. That takes two transforms of each segment, or four if no window is named.
    bool findsPeaks = true;

    bool operator==(const FoldRequest&) const = default;
};

/// The root of the mean power, or the largest magnitude, among the segments. All are float64 in the transform's own
/// scale, and NaN for a channel that has no segment yet.
struct FoldedBins {
    /// The shape of the job's output, with a length of 1 on the segment axis.
    Array levels;
    /// For peaks: shape (channels, 2 * segment), every half bin of the unpadded, two-sided spectrum. `searched` is as
    /// spectraToSearch() has it. `plain` is as the levels are, and has its half bins only if no window is named.
    Array plain;
    Array searched;
};

/// What is left of any number of segments, in place of their transforms. It never changes.
struct Fold {
    FoldedBins mean;
    FoldedBins maximum;
    /// For each channel, the segments in those two.
    std::vector<Index> segments;
    /// Over all channels: the samples that were NaN or Inf, and the segments that were left out for holding one.
    Index nonFiniteSamples = 0;
    Index skippedSegments = 0;

    /// The shape of the job's output, with columns on the segment axis: the largest magnitude among each column's
    /// segments. It is NaN where there is none, or none yet. Null if no columns were asked for.
    Array spectrogram;
    /// The extremes of the samples about the middle of each column's segments, in the data's shape with columns for
    /// time. Complex data has those of each part.
    Array lowest;
    Array highest;
    Index segmentsPerColumn = 1;
    /// The columns that came before the first one here.
    Index firstColumn = 0;
    /// How far the signal has been read, in segments. Columns beyond that may hold a sample of their segments.
    Index segmentsRead = 0;
    /// False for a snapshot of a job that is still being read.
    bool isComplete = true;
    /// Of a live signal, which cannot be read again: its newest samples, where a measurement needs them.
    Array latestSamples;

    const FoldedBins& bins(Average average) const { return average == Average::Max ? maximum : mean; }
    /// The time of the middle of each column.
    Axis columnAxis(const ResolvedJob& job) const;
};

} // namespace fftx
