#pragma once

#include "backends/tiled/Arithmetic.h"
#include "backends/tiled/Exchange.h"

// How a lane's values get into and out of its registers. A value that is not there is read as zero.
namespace fftx::tiled {

enum class Access { Read, Write };

/// From `source`, or to `target`, on the kernel's side towards the signal.
void writeNearAccess(Access access, const Turn& turn, Code& code);
/// The same on the side towards the spectrum. Where that is folded, the kernel must have declared `bin<axis>`.
void writeFarAccess(Access access, const Turn& turn, Code& code);

/// One passage of values through local memory.
struct Round {
    const Exchange& exchange;
    bool meetsMirrors = false;
    /// Follows the name of each variable, as ".x" does.
    std::string suffix;
    /// Of a cut exchange.
    Index piece = 0;
};

/// From or to `tile`.
void writeLocalAccess(Access access, const Turn& turn, const Round& round, Code& code);

} // namespace fftx::tiled
