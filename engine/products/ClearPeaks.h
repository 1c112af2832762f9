#pragma once

#include "products/PeakMeasurement.h"

namespace fftx {

/// Of a trace's peaks, the first and those that stand clear of its noise: the ones that are worth a label. It needs
/// what measuredPeaks() does, and is in PeakMeasurement.cpp.
std::vector<MeasuredPeak> clearPeaks(const Result& result, Average average, std::vector<MeasuredPeak> peaks);

} // namespace fftx
