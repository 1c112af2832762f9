#pragma once

#include "products/PeakMeasurement.h"

namespace fftx {

/// The first peak, and those that stand clear of the noise: the ones that are worth a label. It needs
/// what measuredPeaks() does, and is in PeakMeasurement.cpp.
std::vector<MeasuredPeak> clearPeaks(const Result& result, Average average, std::vector<MeasuredPeak> peaks);

} // namespace fftx
