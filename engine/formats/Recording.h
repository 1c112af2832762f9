#pragma once

#include "formats/Load.h"
#include "jobs/Result.h"

// How the window opens a signal that is too long to keep in memory.
namespace fftx {

struct Recording {
    /// With the segments and the window that were chosen, if the settings named none.
    PrepareSettings prepare;
    /// Its job reads the file in ranges, and nothing has been folded yet.
    Result result;
};

/// Unset for data that is better read into memory.
std::optional<Recording> recordingFor(Loader& loader, const Settings& settings, const Progress& progress = {});

/// The job with the start of its Source in memory, as much as a filter can follow a drag on.
Job firstPartOf(Job job, const Progress& progress = {});

} // namespace fftx
