#pragma once

#include "backends/Chirp.h"
#include "backends/tiled/Split.h"

namespace fftx::tiled {

/// An index that runs through memory: a part of an axis, or a batch axis.
struct Extent {
    Index size = 1;
    /// Its strides on the kernel's side towards the signal, and on that towards the spectrum.
    Index near = 0;
    Index far = 0;
    /// Negative for a batch axis.
    int axis = -1;
    /// Its weight in the index that later kernels transform, where the twiddle between kernels depends on it.
    Index restWeight = 0;
    /// Its weight in the frequency, where the kernel folds.
    Index binWeight = 0;
};

/// A tile's columns count as one more axis.
inline constexpr int columnAxis = mostAxes;

enum class Place { Input, Output, Scratch };

/// How the signal's side is read or written.
enum class Samples {
    Complex,
    /// With imaginary parts of zero.
    Real,
    /// Two real values at a time, as one complex one.
    Paired
};

/// One kernel's trip through memory. It is described in the direction of the spectrum; c2r makes the trip backwards.
struct Crossing {
    /// The part of each axis in a tile, and then all that its columns are taken from.
    std::array<Extent, mostAxes + 1> inner;
    /// The work group's number gives the columns, and then these, fastest first.
    std::vector<Extent> outer;
    /// The points of each axis that are left to later kernels.
    PerAxis rest = ones;

    Samples samples = Samples::Complex;
    /// From the first value of a pair to the second. If all pairs are aligned neighbours, they move as one.
    Index pairStride = 0;
    bool movesPairsWhole = false;

    /// Where a real axis takes several kernels, the last gets bins from all of the spectrum, but only those in the
    /// lower half of each `period`. It stores those beyond the middle as their mirror images.
    struct Fold {
        Index period = 0;
        PerAxis lengths = ones;
        PerAxis strides{};
    };
    std::optional<Fold> fold;

    Precision precision = Precision::Single;
    bool isInverse = false;
    bool runsBackwards = false;
    /// It starts with what the kernel before it wrote last, which is still in the cache.
    bool descends = false;
    long double scale = 1;
    Place source = Place::Input;
    Place target = Place::Output;
    /// The source and the target are the same memory.
    bool overwrites = false;

    Index groupCount(Index columns) const;
    /// For a tile that spans one axis.
    ChirpReach chirpReach() const;
};

struct Itinerary {
    /// In the order of the division's parts, which c2r launches in reverse.
    std::vector<Crossing> crossings;
    Index scratchBytes = 0;
};

/// The first kernel puts each part where its frequencies belong, so that all others can work in place.
Itinerary itineraryOf(const Pass& pass, const Division& division);
/// The split must add up to the pass.
Itinerary itineraryOf(const Pass& pass, const Split& split);

} // namespace fftx::tiled
