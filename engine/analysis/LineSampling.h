#pragma once

#include "analysis/Frame.h"

// Where the curves of analysis/Profiles.h have their samples. These read no values.
namespace fftx {

/// Samples at `first + i * step`, in frequency or in distance.
struct LineSampling {
    double first = 0;
    double step = 1;
    Index count = 1;
};

/// Rings one bin of the coarsest axis apart, as far as every transformed axis reaches. `steps` holds each array
/// axis's frequency step.
LineSampling radialSampling(const Section& section, const std::vector<double>& steps);
/// A line through zero frequency in the section's plane, at an angle from x towards y. It takes one sample per bin of
/// the axis that it crosses faster.
LineSampling profileSampling(const Section& section, const std::vector<double>& steps, double degrees);
/// Distances from the middle sample along such a line in an image, whose `steps` are those of its samples. They lie as
/// far apart as the samples of the axis that is nearer to the line, seen along the rays.
LineSampling projectionSampling(const Section& section, const std::vector<double>& steps, double degrees);

} // namespace fftx
