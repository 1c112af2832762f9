#pragma once

#include "formats/SourceInfo.h"

namespace fftx {

inline bool isUncalibrated(const Axis& axis) {
    return axis.unit.empty() || axis.unit == "px";
}

/// The axes that have more than one element, without that of the channels.
std::vector<int> longAxesOf(const Shape& shape, int channelAxis = -1);

/// Up to this many columns beside a longer axis are channels rather than a second dimension.
inline constexpr Index fewChannels = 16;

/// The axis that a sample rate belongs to: the only long one, or one far longer than the rest. Otherwise -1.
int sampledAxisOf(const Shape& shape);

/// Of a matrix, the axis that holds channels because the settings give the other to time, or a rate; otherwise -1.
int channelAxisBySettings(const SourceInfo& info, const SourceSettings& settings,
                          const std::vector<int>& transformedAxes);

/// Throws AmbiguousFile if a file states a rate beside a matrix that is too nearly square to tell its time axis by.
void askForTimeAxis(const std::string& name, const SourceInfo& info, const SourceSettings& settings,
                    const std::vector<int>& transformedAxes);

/// Replaces the file's calibration with the settings'. `transformedAxes`, as the user gave them, count in the data
/// after the choice of channel; they say which axes of a plain array a sample rate belongs to.
void calibrate(SourceInfo& info, const SourceSettings& settings, const std::vector<int>& transformedAxes);

/// For a file that is saved without the centre frequency of these axes: how to give it back. Empty if they have none.
std::vector<std::string> lostCentreWarnings(const std::vector<Axis>& axes);

} // namespace fftx
