#pragma once

#include "bench/Results.h"

#include <vector>

namespace fftx {

/// One case in two runs. Either is null if that run lacks it.
struct RowPair {
    const BenchRow* before = nullptr;
    const BenchRow* after = nullptr;

    const BenchRow& latest() const { return after ? *after : *before; }
};

/// Pairs the rows that ran one transform, in one layout and library, on the same device or the one that took its place.
/// They come in the new run's order, and then those that only the old run has.
std::vector<RowPair> matchRows(const BenchResults& before, const BenchResults& after);

} // namespace fftx
