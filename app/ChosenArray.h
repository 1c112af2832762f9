#pragma once

#include "Console.h"
#include "formats/Load.h"

namespace fftx {

/// Where a file has other arrays, says on stderr which one was taken, and likewise a time column with no heading.
/// Returns the keys for the command's JSON.
Json nameChosenArray(const SourceInfo& info, const SourceSettings& settings);

/// Loads the job, and names its array on stderr and in `summary`.
Job loadJob(const Settings& settings, WorkingCopies copies, Json& summary);

} // namespace fftx
