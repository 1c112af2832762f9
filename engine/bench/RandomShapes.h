#pragma once

#include <fftexplorer/Transform.h>

namespace fftx {

struct RandomShape {
    /// Its first axis is the batch.
    TransformSpec spec;
    Placement placement = Placement::OutOfPlace;
};

/// Forty transforms of 16 to 512 MiB of input, with one to three axes of every family of lengths. A seed gives the same
/// ones everywhere.
std::vector<RandomShape> randomShapes(std::uint64_t seed);

} // namespace fftx
