#pragma once

#include "core/Dataset.h"
#include "settings/SettingFields.h"

namespace fftx {

/// Python that leaves a generated signal in `x` with no help from this program; `data` is what the settings gave. A
/// component with no NumPy form is written out sample by sample. Unset for a file, and if those samples are too many.
std::optional<std::string> scriptSignal(const Settings& settings, const Dataset& data);

} // namespace fftx
