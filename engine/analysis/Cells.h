#pragma once

#include "analysis/Frame.h"

#include <algorithm>

namespace fftx {

/// The division of a span among the cells of a frame.
struct Cells {
    Span span;
    Index count = 1;

    static Cells atMost(Span span, Index limit) { return {span, std::min(span.size(), limit)}; }

    /// The first position of a cell; `count` gives the end of the span. Written so that no product overflows.
    Index edge(Index cell) const {
        return span.begin + cell * (span.size() / count) + cell * (span.size() % count) / count;
    }

    /// The cell that covers a position of the span.
    Index cellOf(Index position) const {
        const double share = static_cast<double>(position - span.begin) / static_cast<double>(span.size());
        Index cell = std::clamp<Index>(static_cast<Index>(share * static_cast<double>(count)), 0, count - 1);
        while (cell + 1 < count && edge(cell + 1) <= position)
            ++cell;
        while (cell > 0 && edge(cell) > position)
            --cell;
        return cell;
    }
};

} // namespace fftx
