#pragma once

#include <string>

namespace fftx {

/// What a file's name says of a radio recording. Many programs have nowhere else to put it.
struct RadioName {
    /// In hertz; 0 if the name has none.
    double rate = 0;
    double centre = 0;
    /// It is how a program names I and Q, or how it names the sound that it demodulated.
    bool saysIq = false;
    bool saysAudio = false;
    /// A program's name holds the time of day; a person's "440Hz" may well be a tone.
    bool isDated = false;
};

RadioName parseRadioName(const std::string& fileName);

} // namespace fftx
