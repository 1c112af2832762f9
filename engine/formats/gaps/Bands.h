#pragma once

#include "core/Progress.h"
#include "formats/gaps/Samples.h"

namespace fftx {

/// The narrow bands in some samples, such as a ring-down, a sweep or a resonance, continued through the gaps. The bins
/// that stand far above the median are taken up, highest first, so that each has gone before its aliases' turn comes.
///
/// `seen` is packed float64 or complex128, with the samples on it and zeros in the gaps, and is used up. `sample`
/// gives what the samples would show of another grid. `aliasShare` is the most power that a bin lends to another.
Array pursueBands(const Array& seen, const std::function<Array(const Array&)>& sample, double aliasShare,
                  const Progress& progress);

/// A packed copy in which NaN and Inf follow the patterns around them. Each image spans `axes`, and none mixes with
/// another; one that has no value at all stays as it is.
Array withPatternsContinued(const Array& values, const std::vector<int>& axes, const Progress& progress);

} // namespace fftx
