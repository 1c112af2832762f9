#pragma once

#include "jobs/Result.h"

// What plots need to know of a result.
namespace fftx {

/// An oscilloscope's capture holds a few cycles in thousands of samples, which a linear axis would crowd into its first
/// pixel. Such a recording hardly changes within 50 samples. This reads a few short stretches of the data and not the
/// spectrum, so the answer is quick, and stays the same while a range is dragged.
bool liesInLowestBins(const Result& result, int axis);

/// The pinned result with its times, lengths and frequencies in the current one's units, where they convert.
Result withAxisUnitsOf(const Result& current, Result pinned);

/// What the error is measured against, to follow "against FFTW": " in double".
std::string referenceWords(const Result& result);
/// Empty unless that is no better than the result.
std::string referenceCaveat(const Result& result);

} // namespace fftx
