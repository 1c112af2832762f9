#pragma once

#include "compute/Storage.h"

#include <fftexplorer/Transform.h>

namespace fftx {

/// The periodic component of Moisan's periodic plus smooth decomposition over the transformed axes, less its mean, in
/// the working precision. Its opposite edges meet, so its spectrum has no cross, and nothing is faded out.
Array periodicPart(const Array& source, const TransformSpec& spec);

/// How periodicPart() lies in memory. It reads no values.
Storage periodicPartStorage(const Array& source, const TransformSpec& spec);

} // namespace fftx
