#pragma once

#include "core/Names.h"

namespace fftx {

/// What the level of a bin means. Raw is the transform's own magnitude. The others are corrected for length, norm and
/// window: the amplitude or RMS value of a sinusoid, its mean power, or power per unit of frequency.
enum class Scale { Raw, Amplitude, Rms, Power, Psd };
constexpr auto enumNames(Scale) {
    return nameList("raw", "amplitude", "rms", "power", "psd");
}

constexpr bool isPowerScale(Scale scale) {
    return scale == Scale::Power || scale == Scale::Psd;
}

/// What the levels of a signal's segments are combined into.
enum class Average { Mean, Max };
constexpr auto enumNames(Average) {
    return nameList("mean", "max");
}

} // namespace fftx
