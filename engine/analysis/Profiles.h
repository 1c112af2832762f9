#pragma once

#include "analysis/Frame.h"

// Lines and planes made from a section. Each is a packed array of shape (rows, columns) in displayed order; a line has
// one row.
namespace fftx {

/// The sum of a quantity over every position of an axis that the section does not span.
Array sumAlong(const Array& array, const Section& section, int axis, Quantity quantity);

/// The phase of a trace in radians, without jumps of more than pi. Bins no stronger than `floor` repeat the phase
/// before them, so that round-off adds no turns. The phase at position `anchor` stays within [-pi, pi].
Array unwrappedPhase(const Array& array, const Section& section, double floor, Index anchor);

/// Samples at `first + i * step` in frequency.
struct LineSampling {
    double first = 0;
    double step = 1;
    Index count = 1;
};

/// Rings one bin of the coarsest axis apart, as far as every transformed axis reaches. `steps` holds each array
/// axis's frequency step.
LineSampling radialSampling(const Section& section, const std::vector<double>& steps);
/// The mean over each ring, or each shell of a volume: of the values themselves if they are powers, else the root of
/// their mean square.
Array radialAverage(const Array& array, const Section& section, const std::vector<double>& steps, bool arePowers);

/// A line through zero frequency in the section's plane, at an angle from x towards y. It takes one sample per bin of
/// the axis that it crosses faster.
LineSampling profileSampling(const Section& section, const std::vector<double>& steps, double degrees);
/// The magnitude of the bin nearest to each sample.
Array lineProfile(const Array& array, const Section& section, const std::vector<double>& steps, double degrees);

} // namespace fftx
