#pragma once

#include "Console.h"

namespace fftx {

/// A CSV row for each of the summaries that `spectrum --json` gives: the strongest peak and any measurements, or why
/// the file failed.
void saveSpectrumSummary(const std::string& path, const Json& summaries);

} // namespace fftx
