#pragma once

#include "analysis/Frame.h"
#include "core/Progress.h"
#include "products/PeakMeasurement.h"

// Each channel of a trace against a reference channel: the cross-spectrum, the transfer function and the coherence.
namespace fftx {

/// Complex, of shape (3, signals, bins): the means over the segments of conj(R) X, |R|² and |X|², for the reference's
/// bins R and a signal's X. Segments in which either has a gap are left out. It takes the result's output or, where
/// that is null, transforms the data again on FFTW, a block at a time.
Array crossSums(const Result& result, Index reference, const Progress& progress = {});

/// Complex, in the output's shape with one segment, and in the channels' own units: SciPy's csd(reference, x), that
/// over the reference's PSD, or their coherence. The last two are NaN where a channel holds only round-off.
Array relatedBins(const Result& result, const Array& sums, Scale scale);

/// The resonances of the channels other than the reference: bins that stand 3 dB above their surroundings, where at
/// least half of the power is coherent. `batch` is as for measuredPeaks().
std::vector<MeasuredPeak> relatedPeaks(const Result& result, const Array& sums, const Relation& relation, int count,
                                       const Shape& batch = {});

/// The phase along a section of relatedBins(), in radians, as one row. Only the bins whose coherence is above `least`
/// add turns, as the others' phase is noise, and the first of them from `anchor` on stays within [-pi, pi].
Array unwrappedWhereCoherent(const Array& related, const Array& coherence, const Section& section, double least,
                             Index anchor);

/// Whether this channel is the reference, under which name it may have been read twice.
bool isReferenceChannel(const Result& result, const Relation& relation, Index channel);

/// "g/V" or "g·V/Hz"; empty for a pure number.
std::string relatedUnit(const Result& result, Scale scale, const std::string& unit, const std::string& referenceUnit);

} // namespace fftx
