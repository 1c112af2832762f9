#pragma once

#include "live/LiveFormat.h"

namespace fftx {

/// Part of a live input that is held in memory, however the input goes on.
struct LiveCapture {
    LiveFormat format;
    ByteStretch stretch;
    ItemRange items;
    /// Those under which it was heard.
    SourceSettings source;
};

/// Writes the very samples as a new file in `folder`: WAV for sound, SigMF for bare samples, and .npy for a frame.
/// Returns the settings that read it as the live input was read.
SourceSettings saveCapture(const LiveCapture& capture, const std::string& folder);

} // namespace fftx
