#pragma once

#include <fftexplorer/Array.h>

#include <functional>

namespace fftx {

/// The cores that this process may use.
int coreCount();

inline constexpr Index elementsWorthAThread = 1 << 17;

/// Calls `body(begin, end)` on disjoint parts of [0, count), on several threads if `count * elementsPerItem` is
/// enough work to repay waking them. A part must not wait for another. Rethrows the first exception.
void parallelFor(Index count, Index elementsPerItem, const std::function<void(Index begin, Index end)>& body);

} // namespace fftx
