#pragma once

#include "signal/Generators.h"

// Generated signals between their samples.
namespace fftx {

/// False for noise, for shapes that are shaded sample by sample, and for a formula that counts samples.
bool hasContinuousForm(const GeneratorSpec& sum);

/// The highest frequency that its parameters name, in cycles across the signal. A formula names none.
double highestNamedCycles(const GeneratorSpec& sum, const Shape& shape);

/// As generate(), with each sample taken `shift` samples further along the signal's last axis.
Dataset generateShifted(const GeneratorSpec& spec, const Shape& shape, const std::vector<int>& axes,
                        Precision precision, std::optional<double> rateHz, double shift);

} // namespace fftx
