#pragma once

#include "core/Source.h"
#include "products/Measurement.h"

namespace fftx {

/// Writes every bin of measuredLevels() as CSV, in rising order of frequency, under a row of names and units.
/// One-dimensional spectra get a column for each channel or batch member. Anything else, spectrograms included, gets a
/// row for each bin, with a column for each axis.
void saveSpectrumCsv(const std::string& path, const Result& result, const LevelOptions& options);
/// The same with levels that are made as they are written, in pieces of whole spectra that follow each other in C
/// order.
void saveSpectrumCsv(const std::string& path, const Result& result, const LevelOptions& options,
                     const BlockProducer& pieces);

} // namespace fftx
