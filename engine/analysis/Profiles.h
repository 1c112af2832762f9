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

/// The integral of an image along each ray at right angles to the line, with lengths counted in samples. It is complex
/// if the image is.
Array projection(const Array& array, const Section& section, const std::vector<double>& steps, double degrees);
/// The magnitude of the transform of those `sums` at the frequencies of the line profile, on the scale of the image's
/// own transform without a norm.
Array transformOfProjection(const Array& sums, const Section& section, const std::vector<double>& steps,
                            double degrees);

} // namespace fftx
