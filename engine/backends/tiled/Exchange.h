#pragma once

#include "backends/tiled/Tile.h"

namespace fftx::tiled {

/// Where a tile's values lie in local memory between two visits.
struct Exchange {
    /// For each digit of the tile, in units of what is exchanged at once.
    std::vector<Index> strides;
    Index size = 0;
    /// How many times over the banks serve an average access; 1 is free of conflicts.
    double conflicts = 1;

    /// Where the tile does not fit, its slowest dimension is cut into pieces, which take turns.
    struct Cut {
        /// For each digit, its weight in the index of that dimension.
        std::vector<Index> weights;
        Index pieceCount = 0;
        Index pieceLength = 0;
        Index stride = 0;
    };
    std::optional<Cut> cut;
};

/// 1 if whole complex values fit at once, 2 if their real and imaginary parts take turns, and about 4 if those are cut.
Index exchangeRounds(Index points, Precision precision, Index localBytes);
/// The largest tile that can be exchanged at all.
Index mostExchangedPoints(Precision precision, Index localBytes);

/// Orders and pads the tile within `localBytes`, so that the accesses of this visit and the next spread over the banks.
Exchange layOutExchange(const Crossing& crossing, const Tile& tile, std::size_t visit, Index unitBytes,
                        Index localBytes);

} // namespace fftx::tiled
