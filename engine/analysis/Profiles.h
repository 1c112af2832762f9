#pragma once

#include "analysis/LineSampling.h"

// Lines and planes made from a section. Each is a packed array of shape (rows, columns) in displayed order; a line has
// one row.
namespace fftx {

/// The sum of a quantity over every position of an axis that the section does not span.
Array sumAlong(const Array& array, const Section& section, int axis, Quantity quantity);

/// The phase of a trace in radians, without jumps of more than pi. Bins no stronger than `floor` repeat the phase
/// before them, so that round-off adds no turns. The phase at position `anchor` stays within [-pi, pi].
Array unwrappedPhase(const Array& array, const Section& section, double floor, Index anchor);

/// The mean over each ring, or each shell of a volume: of the values themselves if they are powers, else the root of
/// their mean square.
Array radialAverage(const Array& array, const Section& section, const std::vector<double>& steps, bool arePowers);

/// The magnitude of the bin nearest to each sample.
Array lineProfile(const Array& array, const Section& section, const std::vector<double>& steps, double degrees);

} // namespace fftx
