#pragma once

#include "core/Names.h"

namespace fftx {

/// What the level of a bin means. Raw is the transform's own magnitude. The others are corrected for length, norm and
/// window: the amplitude or RMS value of a sinusoid, its mean power, or power per unit of frequency and its
/// root. The last three relate each channel to a reference channel.
enum class Scale { Raw, Amplitude, Rms, Power, Psd, Asd, Cross, Transfer, Coherence };
constexpr auto enumNames(Scale) {
    return nameList("raw", "amplitude", "rms", "power", "psd", "asd", "cross", "transfer", "coherence");
}

constexpr bool isPowerScale(Scale scale) {
    return scale == Scale::Power || scale == Scale::Psd || scale == Scale::Cross || scale == Scale::Coherence;
}

constexpr bool isDensityScale(Scale scale) {
    return scale == Scale::Psd || scale == Scale::Asd || scale == Scale::Cross;
}

constexpr bool needsReference(Scale scale) {
    return scale == Scale::Cross || scale == Scale::Transfer || scale == Scale::Coherence;
}

/// What 0 dB stands for: one of the data's own unit, one volt, or one milliwatt into a load.
enum class DecibelReference { Unit, Volt, Milliwatt };
constexpr auto enumNames(DecibelReference) {
    return nameList("unit", "dbv", "dbm");
}

/// What the levels of a signal's segments are combined into.
enum class Average { Mean, Max };
constexpr auto enumNames(Average) {
    return nameList("mean", "max");
}

} // namespace fftx
