#pragma once

#include "formats/SourceInfo.h"
#include "live/LiveInput.h"
#include "settings/Settings.h"

// Which files that are still being written are shown as live signals. The others are simply read again.
namespace fftx {

/// False if a running spectrum would pass over something that the user has chosen, such as a range or a mask.
bool canBeFollowed(const Settings& settings);

/// Set if the settings' file holds bare samples or a plain WAV, and has just grown by enough for a picture to move.
std::optional<LiveOrigin> originToFollow(const Settings& settings, const SourceInfo& info, Index newBytes);

/// Whether a file of this format can be read while its writer is adding to it.
bool growsByAppending(const SourceInfo& info);

} // namespace fftx
