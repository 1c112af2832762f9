#pragma once

#include "core/Progress.h"
#include "settings/SourceSettings.h"

namespace fftx {

/// Reads stdin to its end, and puts a file with those bytes in its place, which InputFile("-") then opens. That file
/// lies on a disk, has no name, and goes with the process. The settings are checked first.
void spoolStandardInput(const SourceSettings& settings, const Progress& progress = {});

} // namespace fftx
