#pragma once

#include "formats/containers/Container.h"

namespace fftx {

/// Finds flags, coordinates, settings and renderings by their attributes, names and types. Reads no values.
void markAuxiliaryArrays(Container& container);

/// Leaves one array for chooseVariable() to take, which is not the axis of another, nor made from it.
void settleDefaultArray(Container& container, const Progress& progress);

} // namespace fftx
