#pragma once

#include "products/PeakMeasurement.h"

// Channels that differ in unit. Arrays always hold the file's own numbers; whatever compares channels converts them.
namespace fftx {

/// The unit of each channel that was transformed, or a single one where they share it.
std::vector<std::string> channelUnitsOf(const Result& result);

/// The unit of the data behind an element of the result.
std::string dataUnitAt(const Result& result, const Shape& position);

/// A channel's label without the unit that ends it.
std::string channelName(const Result& result, Index channel);

/// measuredPeaks(), with prefixes converted for the ranking; each value stays in its channel's unit. Channels that
/// measure different things cannot be ranked, so they share `count` in turn and are listed one kind after another.
std::vector<MeasuredPeak> rankedPeaks(const Result& result, const LevelOptions& options, int count, Shape batch = {});

} // namespace fftx
