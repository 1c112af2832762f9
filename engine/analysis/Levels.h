#pragma once

#include "analysis/Scale.h"

#include <fftexplorer/Array.h>

#include <functional>

namespace fftx {

/// How bins become levels.
struct LevelRule {
    /// Multiplies each magnitude.
    double gain = 1;
    bool squared = false;
    /// Power is averaged, as `average` says, along this axis, which keeps length 1; or -1.
    int averagedAxis = -1;
    /// For a one-sided spectrum, the halved axis and its full length; or -1. The bins that stand for a negative
    /// frequency too, which are all but DC and Nyquist, get `foldGain` on top of `gain`.
    int foldedAxis = -1;
    Index fullLength = 1;
    double foldGain = 1;
    Average average = Average::Mean;

    /// What multiplies the magnitude of this bin of the folded axis.
    double gainAt(Index bin) const { return bin > 0 && 2 * bin < fullLength ? gain * foldGain : gain; }
    bool operator==(const LevelRule&) const = default;
};

/// A packed float64 array with the shape of `spectrum`, but for the averaged axis.
Array computeLevels(const Array& spectrum, const LevelRule& rule);

/// A copy in double precision, in which each element is multiplied by the factor of its position on an axis.
Array scaledAlong(const Array& array, int axis, const std::function<double(Index)>& factorAt);

/// The largest finite magnitude in an array.
double largestMagnitude(const Array& array);

} // namespace fftx
