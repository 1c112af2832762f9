#pragma once

#include "core/Progress.h"
#include "filter/Stack.h"

namespace fftx {

/// Blurred data has taken in some of what lay beyond its ends. Dividing by the kernel's response turns any margin that
/// the kernel cannot have made into ripples far inside, so zeros, clamping and mirroring all fail. This lengthens
/// `samples`, which has the four axes of a Stack, by the margins that a smooth original explains best.
Array withLikelyMargins(const Array& samples, const Array& kernel, Triple lengths, double noiseRatio,
                        const Progress& progress);

/// What withLikelyMargins() should lengthen the data to.
Triple lengthsWithMargins(Triple lengths, Triple kernelLengths);

} // namespace fftx
