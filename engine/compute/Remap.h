#pragma once

#include "compute/Storage.h"

#include <fftexplorer/Transform.h>

namespace fftx {

/// For each batch member, an offset and one slope per axis, about the centre of the source.
struct Trend {
    /// Packed (members, 1 + rank), in the working precision; complex only if the source is. Null for no trend.
    Array coefficients;
    /// A source position's member is `sum(position * memberStrides)`.
    Shape memberStrides;
};

/// Makes a half spectrum that of real data, by averaging each bin whose mirror image is stored too with that image's
/// conjugate. A bin that is its own image loses its imaginary part, even a NaN. The result of c2r is then NumPy's for
/// any input.
struct HermitianProjection {
    /// Empty for none; the last is the halved axis.
    std::vector<int> axes;
    Index realLength = 0;
};

/// A user's statements, with what they can see.
struct ElementCode {
    /// "pre" or "post": the file name in compiler messages.
    std::string name;
    std::string statements;
    Shape lengths;
    /// In the working precision; never empty.
    Array user;
};

/// The one helper kernel: every element of `to` is computed from one element of `from`, in the order of the members
/// below. It gathers, scatters, casts, detrends, windows, rolls, pads and crops. Positions beyond the source's shape
/// get zero, and a real target keeps the real part. Both sides may be the same storage if no element moves.
struct Remap {
    Storage from;
    /// Its type, which is floating-point, sets the working precision.
    Storage to;
    /// Source element i goes to (i + roll) % length. Empty for none.
    Shape roll;
    HermitianProjection projection;
    Trend trend;
    /// For each axis, null or a packed table that multiplies by source position, in the working precision.
    std::vector<Array> factors;
    long double scale = 1;
    std::optional<ElementCode> code;

    Index rollOf(int axis) const { return roll.empty() ? 0 : roll[axis]; }
    bool hasFactor(int axis) const { return !factors.empty() && !factors[axis].isNull(); }
};

/// A remap in the order in which to loop over it.
struct RemapLoop {
    /// The target's fastest axis comes last.
    Layout from;
    Layout to;
    /// The array axis behind each loop axis, or -1 where axes were merged, as only those of a plain copy are.
    std::vector<int> axes;
};
RemapLoop loopOf(const Remap& remap);

/// Whether values are complex on their way through.
bool worksInComplex(const Remap& remap);

} // namespace fftx
