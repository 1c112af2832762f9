#pragma once

#include "formats/gaps/Gaps.h"
#include "jobs/Job.h"

namespace fftx {

/// The job's data as it is to be transformed. No noise was measured in a long gap, so that around it is weighted up,
/// by as much as the job's slice, segments and window would have taken from the gap. Segments that lie mostly in a gap
/// are marked as empty. Throws ErrorCode::Usage if the slice holds no sample at all.
Dataset weightedForSpectrum(const Job& job, const MendedData& mended);

} // namespace fftx
