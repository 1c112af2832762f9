#pragma once

#include "pipeline/Settings.h"

namespace fftx {

/// A project of version 1 holds settings for its file as that version read it. Where the file now has true units or
/// is one complex signal, this keeps the mask on its bins and the slices on their axes. It may read the file.
void migrateFromVersion1(Settings& settings);

} // namespace fftx
