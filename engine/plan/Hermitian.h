#pragma once

#include <fftexplorer/Transform.h>

// In a half spectrum, only the bins at zero and at the Nyquist frequency of the halved axis have their mirror images
// stored too, so only they can contradict it being the spectrum of real data. `spec` is a normalised c2r.
namespace fftx {

/// True if they agree with their mirror images to well within rounding.
bool isHermitian(const Array& halfSpectrum, const TransformSpec& spec);

/// Overwrites them so that they do. For a floating-point array of distinct elements, NumPy's irfftn stays the same.
void makeHermitian(const Array& halfSpectrum, const TransformSpec& spec);

} // namespace fftx
