#pragma once

#include "backends/tiled/Cost.h"

namespace fftx::tiled {

template <class Choice>
struct Costed {
    Choice choice;
    double cost = 0;
};

/// The most complex points that one kernel can transform, by butterflies and by a chirp.
Index mostPointsOfTile(Precision precision, const GroupLimits& limits);
Index mostChirpedPoints(Precision precision, const GroupLimits& limits);

/// A quick look deals the radices in one even way; a thorough one tries them all.
enum class Look { Quick, Thorough };

/// The shapes of tile that would serve a kernel, cheapest first. Empty if none fits the machine.
std::vector<Costed<TileShape>> chooseShapes(const Crossing& crossing, const Machine& machine, Look look);

} // namespace fftx::tiled
