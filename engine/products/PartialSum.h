#pragma once

#include "jobs/Result.h"

namespace fftx {

/// A forward transform's prepared input, rebuilt from its mean and its lowest frequencies.
///
/// A term is all the bins at one distance from zero frequency, rounded to whole bins: a sinusoid in a trace, a ring in
/// an image. The gaps between harmonics are added but not counted: distances that hold only round-off, or
/// less than a tenth of the amplitude of a higher frequency. It needs `result.output`, and runs on FFTW.
Array partialSum(const Result& result, Index terms);

} // namespace fftx
