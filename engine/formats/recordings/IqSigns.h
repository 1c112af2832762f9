#pragma once

#include "formats/recordings/SoundLayout.h"

namespace fftx {

/// What the chunks and the name of a two-channel sound file say of it.
struct IqSigns {
    /// Why it is I and Q: "the auxi chunk". Empty for sound.
    std::string evidence;
    /// In hertz, or 0; it holds whenever the channels are taken as I and Q.
    double centre = 0;
    std::string centreEvidence;
};

IqSigns iqSignsOf(const std::string& fileName, const SoundLayout& layout, double rate);

/// The contents of an "auxi" chunk that marks a WAV as I and Q about this centre, which is zero or more.
std::string auxiChunkFor(double centreHz, int rateHz);

} // namespace fftx
