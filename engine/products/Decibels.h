#pragma once

#include "jobs/Result.h"
#include "settings/ViewSettings.h"

namespace fftx {

/// What levels in decibels are relative to.
struct DecibelScale {
    /// "dB re 1 g", "dBV", "dBm/Hz"
    std::string unit;
    /// Multiplies an amplitude, or the root of a power, before its logarithm is taken.
    double gain = 1;

    double of(double level, Scale scale) const;
};

/// "dB re 1 V²/Hz", or "dB" for a pure number.
std::string decibelsRelativeTo(const std::string& unit);

/// Whether the unit is the volt, with or without a prefix.
bool isVoltage(const std::string& unit);

/// The view's where its plots are in decibels and any channel is a voltage, and otherwise Unit.
DecibelReference decibelsShown(const Result& result, const ViewSettings& view);

/// As on instruments, dBV is of an RMS value and dBm of a power. This is the one of those, or of their densities, that
/// takes the place of `scale`.
Scale scaleForDecibels(Scale scale, DecibelReference reference);

/// For levels on scaleForDecibels(). Data that is no voltage stays relative to its own unit.
DecibelScale decibelScaleOf(const Result& result, Scale scale, const std::string& dataUnit, DecibelReference reference,
                            double loadOhms);

} // namespace fftx
