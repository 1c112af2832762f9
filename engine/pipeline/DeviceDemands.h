#pragma once

#include "backends/Candidate.h"
#include "settings/JobSettings.h"

#include <optional>

// What the device settings ask for, in the engine's terms.
namespace fftx {

/// Unset if there is no tuning. Throws ErrorCode::Usage if the library or the twiddles contradict it.
std::optional<Candidate> givenTuning(const DeviceSettings& settings);

/// Those of the tuning, if there is one.
Twiddles twiddlesOf(const DeviceSettings& settings);

/// Zero if there is no limit.
Index memoryLimitBytesOf(const DeviceSettings& settings);

} // namespace fftx
