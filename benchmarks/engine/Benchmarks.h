#pragma once

#include "pipeline/Pipeline.h"

namespace fftx {

/// A forward transform of noise, out of place and in C order. The first length is the batch.
Job noiseJob(const Shape& shape, Kind kind, Precision precision, const DeviceSettings& device);

// Each prints a Markdown table.

/// The engine's transform time against that of the library called directly.
void measureLibraryOverhead(const DeviceSettings& device);
/// One call of Transform and of QueueTransform, for benchmarks/python/calls.py.
void measureLibraryCalls(const DeviceSettings& device);
/// Time, against the raw library's, and memory as the points grow tenfold.
void measureScaling(const DeviceSettings& device);
/// What a repacked route adds to the native time, counted in device copies.
void measureRepackCost(const DeviceSettings& device);
/// From a new window function on resident data to a frame on the host.
void measureFrameSpeed(const DeviceSettings& device);
/// The tiled kernels' untuned split against the best of a dozen, and the time until it is ready.
void measureSplitModel(const DeviceSettings& settings);

} // namespace fftx
