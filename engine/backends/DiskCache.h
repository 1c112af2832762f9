#pragma once

#include <fftexplorer/Transform.h>

// Small files that only save time, in $FFT_EXPLORER_CACHE or else the user's cache folder. Failures are ignored.
namespace fftx {

/// Empty if there is no such entry.
std::string readCacheEntry(const std::string& name);
/// Replaces the entry atomically.
void writeCacheEntry(const std::string& name, const std::string& text);

/// Loads FFTW's wisdom, once in each process.
void recallFftwWisdom();
void keepFftwWisdom(Precision precision);

} // namespace fftx
