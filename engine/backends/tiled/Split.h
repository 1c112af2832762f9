#pragma once

#include "backends/Library.h"

#include <array>

// docs/tiled.md explains the method. In this folder, axis 0 is the last of a pass, which real transforms halve.
namespace fftx::tiled {

inline constexpr int mostAxes = 3;
/// A number for each axis; 1 for those that a pass lacks.
using PerAxis = std::array<Index, mostAxes>;
inline constexpr PerAxis ones{1, 1, 1};

/// Larger primes are transformed as a convolution with a chirp.
inline constexpr Index largestRadixPrime = 31;
/// The most values that one work item holds.
inline constexpr Index mostValuesOfItem = 64;
/// More would fill the registers of a GPU's compute unit, and in the end the stack of a CPU's driver.
inline constexpr Index mostTilePoints = 20480;

/// What one kernel does with its tile.
struct TileShape {
    /// The radices of each stage. A stage of ones only rearranges the values, for the sake of wide accesses.
    std::vector<PerAxis> stages;
    /// Untransformed neighbours that share the tile.
    Index columns = 1;
    Index items = 1;
    /// If not zero, the stages span one axis, and convolve to transform this many points of it.
    Index chirped = 0;

    /// The product of the stages.
    PerAxis spans() const;
    /// The complex points of each axis that it transforms.
    PerAxis parts() const;
    Index points() const;
    bool operator==(const TileShape&) const = default;
};

/// The kernels of a transform, from the signal's side to the spectrum's.
using Split = std::vector<TileShape>;

/// How the axes' points are shared among the kernels.
struct Division {
    /// In complex points, for each kernel.
    std::vector<PerAxis> parts;
    /// The first kernel takes two real values as one complex one, so axis 0 has twice the points of its parts.
    bool packs = false;
};

Index productOf(const PerAxis& numbers);
PerAxis lengthsOf(const Pass& pass);
/// Slowest first, as in "4x16", without the leading axes on which `spans` has one point.
std::string textOfAxes(const PerAxis& numbers, const PerAxis& spans);
inline std::string textOfAxes(const PerAxis& numbers) {
    return textOfAxes(numbers, numbers);
}

/// Unset unless the split's kernels add up to these lengths.
std::optional<Division> divisionOf(const Split& split, const PerAxis& lengths, bool isReal);

/// As in "16,16,4x4/1c/256w+16x1,16x1/16c/256w": stages, columns, work items and any "/1009p" of a chirp.
std::string textOf(const Split& split);
/// Unset for any text but that of a split that could be compiled.
std::optional<Split> parseSplit(std::string_view text);

} // namespace fftx::tiled
