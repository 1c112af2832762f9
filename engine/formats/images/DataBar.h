#pragma once

#include "core/Source.h"

namespace fftx {

/// The rows of the first picture that lie above a bar of lettering drawn over its foot; all of them if it has none.
/// This is for microscopes that do not state the bar's height.
Index rowsAboveDrawnBar(Source& pictures, int rowAxis, const Progress& progress);

} // namespace fftx
