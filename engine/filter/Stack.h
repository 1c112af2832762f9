#pragma once

#include <fftexplorer/Array.h>

#include <array>
#include <cmath>

namespace fftx {

/// Along z, y and x.
using Triple = std::array<Index, 3>;

/// Filters work on packed arrays of shape (batch, z, y, x). Data with fewer filtered axes has ones in front.
struct Stack {
    Index batch = 1;
    Triple lengths{1, 1, 1};

    static Stack of(const Array& array) {
        const Shape& shape = array.shape();
        return {shape[0], {shape[1], shape[2], shape[3]}};
    }

    Shape shape() const { return {batch, lengths[0], lengths[1], lengths[2]}; }
    Index points() const { return lengths[0] * lengths[1] * lengths[2]; }
    Index size() const { return batch * points(); }
    Index rowCount() const { return batch * lengths[0] * lengths[1]; }
    /// Its spectrum, which for real data holds only half of the x axis.
    Stack bins(bool isReal) const {
        return {batch, {lengths[0], lengths[1], isReal ? lengths[2] / 2 + 1 : lengths[2]}};
    }

    bool operator==(const Stack&) const = default;
};

/// The frequencies of a stack's bins.
struct FrequencyGrid {
    Stack stack;
    bool isReal = true;
    /// Between neighbouring bins, along z, y and x.
    std::array<double, 3> steps{1, 1, 1};

    Stack bins() const { return stack.bins(isReal); }
    bool isLine() const { return stack.lengths[1] == 1; }
    /// As numpy.fft.fftfreq has it.
    double frequency(int axis, Index bin) const {
        return static_cast<double>(2 * bin < stack.lengths[axis] ? bin : bin - stack.lengths[axis]) * steps[axis];
    }
    double nyquist(int axis) const { return std::abs(steps[axis]) * static_cast<double>(stack.lengths[axis]) / 2; }

    bool operator==(const FrequencyGrid&) const = default;
};

/// `index` modulo `length`, never negative.
constexpr Index wrappedIndex(Index index, Index length) {
    return (index % length + length) % length;
}

} // namespace fftx
