#pragma once

#include "formats/containers/Container.h"
#include "formats/table/Table.h"

namespace fftx {

/// What a vector says of an axis, read by the rules for a table's time column. Unset unless it rises or falls
/// throughout. `statedSeconds` is a step that the file gives besides; `signal` holds the first samples along the axis.
std::optional<TableTime> readPositions(const OpenRequest& request, const Container& container,
                                       const StoredArray& vector, std::optional<double> statedSeconds,
                                       const std::function<std::vector<double>()>& signal);

} // namespace fftx
