#pragma once

#include "backends/tiled/Split.h"

#include <ostream>

namespace fftx {

/// A small transform with a split that takes one particular path through the generator.
struct SplitCase {
    std::string name;
    /// Its first axis is the batch.
    Shape shape;
    std::string split;
    Kind kind = Kind::C2C;
    Placement placement = Placement::OutOfPlace;
    Precision precision = Precision::Single;
    Direction direction = Direction::Forward;

    TransformSpec spec() const;
    TransformOptions options() const;
};

inline std::ostream& operator<<(std::ostream& out, const SplitCase& known) {
    return out << known.split;
}

const std::vector<SplitCase>& splitCases();

/// Packed in C order and out of place, with the first axis as its batch.
Pass packedPass(Kind kind, const Shape& shape, Precision precision = Precision::Single);

} // namespace fftx
