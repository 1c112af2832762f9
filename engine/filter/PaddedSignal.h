#pragma once

#include "core/Source.h"
#include "filter/FilterSettings.h"

namespace fftx {

/// Overlapping blocks of a long signal, with what lies beyond its ends written out. The source is read once, in order,
/// since compressed sound seeks slowly or not at all; only Boundary::Wrap looks at the far end first.
class PaddedSignal {
public:
    struct Cutting {
        /// The source's axis of time.
        int axis = 0;
        Index blockLength = 0;
        /// What a block holds on each side of its own samples: at least one, and no more than the signal's length.
        Index margin = 1;
        Boundary boundary = Boundary::Zero;

        Index hop() const { return blockLength - 2 * margin; }
    };

    /// `dtype` is a floating-point type.
    PaddedSignal(Source& source, DType dtype, const Cutting& cutting);

    /// Packed lines, one for each position on the other axes, which the next call overwrites. Those of the first call
    /// start a margin before the signal, and each call moves on by a hop.
    const Array& next(const Progress& progress);

    /// A view of lines, or of a range of their samples, with the source's axes.
    Array withSourceAxes(const Array& lines) const;

private:
    void read(Index start, const Array& lines, const Progress& progress) const;
    /// The margin beyond the start or the end. `known` holds the samples that the block has there.
    Array beyond(const Array& known, bool isStart, const Progress& progress) const;

    Source& m_source;
    Cutting m_cutting;
    Array m_lines;
    Array m_future;
    /// The first of the next block's own samples.
    Index m_start = 0;
};

} // namespace fftx
