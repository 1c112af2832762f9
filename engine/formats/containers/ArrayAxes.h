#pragma once

#include "formats/containers/Container.h"

namespace fftx {

/// Takes each axis from its coordinate, from a rising vector of its length, or from a rate beside the array. What runs
/// across the time of a signal becomes its channels.
void calibrateArrayAxes(OpenedFile& opened, const OpenRequest& request, const Container& container,
                        const StoredArray& array);

} // namespace fftx
