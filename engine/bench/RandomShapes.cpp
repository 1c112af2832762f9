#include "bench/RandomShapes.h"

#include "bench/Dice.h"
#include "core/Lengths.h"
#include "core/Spec.h"

namespace fftx {
namespace {

constexpr Index leastShapeBytes = Index{16} << 20;
constexpr Index mostShapeBytes = Index{512} << 20;

/// Spread evenly over the octaves from 2^first to 2^last.
Index withinOctaves(Dice& dice, Index first, Index last) {
    const Index start = Index{1} << (first + dice.below(last - first));
    return start + dice.below(start);
}

/// A quarter are powers of two, and an eighth have any factors at all.
Index lengthNear(Dice& dice, Index length) {
    const auto largestPrime = dice.pick<Index>({2, 2, 5, 7, 7, 13, 13, 0});
    while (largestPrime > 2 && largestPrimeFactor(length) > largestPrime)
        ++length;
    return largestPrime == 2 ? nextPowerOfTwo(length * 2 / 3) : length;
}

RandomShape anyShape(Dice& dice, int rank) {
    RandomShape shape;
    TransformSpec& spec = shape.spec;
    spec.kind = dice.pick({Kind::C2C, Kind::C2C, Kind::R2C, Kind::R2C, Kind::C2R});
    spec.direction = spec.kind == Kind::C2C && dice.oneIn(3) ? Direction::Inverse : Direction::Forward;
    spec.precision = dice.oneIn(4) ? Precision::Double : Precision::Single;
    // Out of place, cuFFT's time for c2r would include a copy that saves its input.
    shape.placement = dice.oneIn(5) || spec.kind == Kind::C2R ? Placement::InPlace : Placement::OutOfPlace;
    const Index octave = rank == 1 ? 6 + dice.below(16) : rank == 2 ? 6 + dice.below(6) : 5 + dice.below(3);
    spec.shape = {1};
    for (int axis = 1; axis <= rank; ++axis) {
        spec.shape.push_back(lengthNear(dice, withinOctaves(dice, octave - 1, octave + 1)));
        spec.axes.push_back(axis);
    }
    const Index bytesOfOne = inputBytes(spec);
    spec.shape[0] = (withinOctaves(dice, 24, 29) + bytesOfOne - 1) / bytesOfOne;
    return shape;
}

} // namespace

std::vector<RandomShape> randomShapes(std::uint64_t seed) {
    constexpr std::size_t count = 40;
    Dice dice(seed);
    std::vector<RandomShape> shapes;
    while (shapes.size() < count) {
        const RandomShape shape = anyShape(dice, 1 + static_cast<int>(shapes.size() % 3));
        const Index bytes = inputBytes(shape.spec);
        if (bytes >= leastShapeBytes && bytes <= mostShapeBytes)
            shapes.push_back(shape);
    }
    return shapes;
}

} // namespace fftx
