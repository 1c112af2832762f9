#pragma once

#include "core/Progress.h"
#include "live/LiveInput.h"

// Microphones and other audio inputs, through fft-explorer-sound, which lies beside the program.
namespace fftx {

struct AudioInputInfo {
    std::string id;
    std::string name;

    bool operator==(const AudioInputInfo&) const = default;
};

/// The default one is first. It turns none on, and may block for seconds.
std::vector<AudioInputInfo> listAudioInputs(const Progress& progress = {});

/// The input is on for as long as a LiveInput reads this.
LiveOrigin audioOrigin(const AudioInputInfo& input);

} // namespace fftx
