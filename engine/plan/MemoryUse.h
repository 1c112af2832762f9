#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// The bytes that a transform needs on its device; if it is streamed, those of one piece.
struct MemoryUse {
    /// The data as uploaded, where the transform reads a prepared copy and not that.
    Index source = 0;
    /// In place there is no input apart from the output.
    Index input = 0;
    Index output = 0;
    /// That of the route's own steps.
    Index scratch = 0;
    /// An allowance, as the libraries do not tell all that they allocate.
    Index libraryScratch = 0;

    Index total() const { return source + input + output + scratch + libraryScratch; }
};

} // namespace fftx
