#pragma once

#include "analysis/Spectra.h"

// Spectra of a trace that are levels without phases; see Spectra::halfBins.
namespace fftx {

/// `spectra` with these levels in place of its bins.
Spectra withHalfBins(Spectra spectra, const Array& halfBins, bool areHeld);

/// The largest level among the segments, at every half bin.
Spectra heldSpectra(const Spectra& spectra);

} // namespace fftx
