#pragma once

#include "core/Progress.h"
#include "jobs/Result.h"

// For the measurements that need more of a trace than its transform or its fold has kept.
namespace fftx {

/// The result without its fold, on data that can be read: for a live signal, its newest samples. Unset if there is
/// none.
std::optional<Result> withReadableSamples(Result result);

/// The data's axis along which a trace runs.
int timeAxisOf(const Result& result);

/// A run of the job's sliced data along that axis, in double precision.
Array readSamples(const Job& job, int timeAxis, Index first, Index count, const Progress& progress = {});

/// The job narrowed to one of signalsOf() the result.
Job jobOfOneSignal(const Result& result, Shape member);

/// A position in the output for each of a result's signals, with zero on the axes of segments and frequencies.
std::vector<Shape> signalsOf(const Result& result);

} // namespace fftx
