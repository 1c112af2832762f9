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

/// From or to `tile`. `part` is ".x", ".y" or empty.
void writeLocalAccess(Access access, const Turn& turn, const Exchange& exchange, bool meetsMirrors,
                      std::string_view part, Code& code);

} // namespace fftx::tiled
