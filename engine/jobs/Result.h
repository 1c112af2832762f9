#pragma once

#include "jobs/Job.h"

namespace fftx {

struct Fold;

/// How long a transform took.
struct Cost {
    double milliseconds = 0;
    /// Of a copy of its input on the same device; zero if that was not timed.
    double copyMilliseconds = 0;
    Backend library = Backend::Fftw;
    std::string device;

    bool operator==(const Cost&) const = default;
};

/// A transform with its meaning: what plots and measurements are made from. Cheap to copy.
struct Result {
    /// The data and the settings that were run.
    Job job;
    ResolvedJob resolved;
    /// The pipeline's stages as host arrays. Each is null until it has been fetched.
    Array input;
    Array output;
    Array difference;
    /// The library whose error `difference` is.
    std::optional<Backend> differing;
    /// Set in place of `output` where the segments were folded as they were read.
    std::shared_ptr<const Fold> fold;
    /// Where the job covers a range of a long recording: all of that, and the slices that select the range.
    std::shared_ptr<const Result> whole;
    std::vector<Slice> selection;
    /// `output` is the largest magnitude that each bin of a live signal reached, and the data only stands in for it.
    bool isHeldMaximum = false;
    /// Set once it has been timed, if a plot shows that.
    std::optional<Cost> cost;

    bool hasValues() const { return !output.isNull() || fold; }
};

} // namespace fftx
