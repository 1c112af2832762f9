#pragma once

#include "backends/tiled/Crossing.h"

namespace fftx::tiled {

/// One digit of an index within a tile.
struct Digit {
    Index size = 1;
    int axis = 0;
    /// Its weights in the axis's index before and after the transform.
    Index in = 1;
    Index out = 1;
};

/// What a work item does to its values. Each is its own transpose, so the reverse order undoes a transform, but for
/// conjugation and scale.
enum class Operation {
    Conjugate,
    Butterflies,
    /// Between the stages.
    Twiddles,
    /// Multiplies by the chirp, or by its spectrum.
    Chirp,
    ChirpSpectrum,
    /// Separates the spectra of the even and the odd samples, and joins them into that of all.
    Untangle,
    /// Doubles the bins that also stand for their mirror images.
    Weigh,
    /// Between the kernels.
    CrossTwiddles,
    Scale
};

/// One way of dealing a tile to the work items. Between visits, the values pass through local memory.
struct Visit {
    /// The digits that run through an item's registers, and those that run across the items; fastest first.
    std::vector<int> cells;
    std::vector<int> lanes;
    /// Instead of cells, an item holds a bin from the lower half of axis 0, and its mirror image.
    bool mirrors = false;
    /// A digit that has the middle of axis 0 as its value in all lanes; negative if there is none.
    int middleDigit = -1;
    /// Whether its digits give an index by their weights `in` or `out`.
    Index Digit::*weight = &Digit::in;
    std::vector<Operation> operations;
    Index cellCount = 1;
    /// If there are more lanes than work items, these take them in turns.
    Index laneCount = 1;
};

struct Tile {
    std::vector<Digit> digits;
    /// From the signal's side to the spectrum's.
    std::vector<Visit> visits;
    /// Goes with a last visit that mirrors. The middle bins have no images, and would make its rows uneven.
    std::optional<Visit> middle;
};

/// Orders the lanes so that neighbouring work items read and write neighbouring addresses.
Tile layOutTile(const Crossing& crossing, const TileShape& shape);

} // namespace fftx::tiled
