#pragma once

#include "signal/SignalSpec.h"

#include <fftexplorer/Array.h>

namespace fftx {

/// The signal whose spectrum has these bins, and all others as they were. Real values stay real, so their twin bins
/// follow, and their mean and Nyquist bins take the nearer of 0° and 180°. Integers become floating-point. Throws
/// unless the values are finite, lie along one axis and have those bins.
Array withEditedBins(const Array& values, const std::vector<BinEdit>& edits);

/// Whether the array is a view of such a signal.
bool hasEditedBins(const Array& values);

/// Whether a bin of real data stands for its negative frequency too.
constexpr bool hasTwinBin(Index bin, Index length) {
    return bin != 0 && 2 * bin != length;
}

} // namespace fftx
