#pragma once

#include "core/Progress.h"
#include "filter/Stack.h"

// An FFT joins each end of the data to the opposite one. These close that seam. Their arrays are packed, have the four
// axes of a Stack, and hold doubles or complex doubles. Axes count from z, as in a Triple.
namespace fftx {

/// How many samples at each end of a signal its predictor learns from.
inline constexpr Index learningSamples = 16384;

/// Subtracts from each line along the axis the ramp that makes it jump at the seam, and returns the ramps' heights,
/// with a length of one on that axis. A ramp of height one is (n - (period - 1) / 2) / period.
Array takeRampsOut(const Array& values, int axis, Index period);

/// The length that withBridge() should give; the stack's own for planes, volumes and many lines, where it costs too
/// much.
Index bridgedLength(const Stack& stack);
/// Lengthens lines by their predicted future, fading into their predicted past, so that tones meet in phase too.
Array withBridge(const Array& values, Index length);

/// The `count` samples that would precede or follow each line. Here `lines` has two axes, and any layout and type.
Array predictedBeyond(const Array& lines, Index count, bool precede, const Progress& progress);

} // namespace fftx
