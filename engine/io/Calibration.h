#pragma once

#include "io/SourceInfo.h"

namespace fftx {

inline bool isUncalibrated(const Axis& axis) {
    return axis.unit.empty() || axis.unit == "px";
}

/// Replaces the file's calibration with the settings'. `transformedAxes`, as the user gave them, count in the data
/// after the choice of channel; they say which axes of a plain array a sample rate belongs to.
void calibrate(SourceInfo& info, const SourceSettings& settings, const std::vector<int>& transformedAxes);

} // namespace fftx
