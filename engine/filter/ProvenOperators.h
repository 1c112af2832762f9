#pragma once

#include "filter/Operators.h"

namespace fftx {

/// A device's operators, each of which is tried against the host's on small noise before its first use.
std::unique_ptr<Operators> makeProvenOperators(const std::shared_ptr<ClCompute>& device, DType sampleType);

} // namespace fftx
