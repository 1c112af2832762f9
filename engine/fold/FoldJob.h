#pragma once

#include "fold/Folder.h"

namespace fftx {

/// Gets what has been folded so far, on the working thread.
using FoldListener = std::function<void(const std::shared_ptr<const Fold>&)>;

/// Reads the job's data, in memory or not, through a Folder, and reads ahead while that works. A listener first gets a
/// sketch of the whole signal from a few of its segments, and then snapshots in which what has been read replaces it.
/// `makeReducer` is called after the sketch, since it may compile; unset takes FFTW.
std::shared_ptr<const Fold> foldJob(const Job& job, const FoldPlan& plan,
                                    const std::function<std::shared_ptr<SegmentReducer>()>& makeReducer = {},
                                    const FoldListener& listener = {}, const Progress& progress = {});

} // namespace fftx
