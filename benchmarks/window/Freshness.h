#pragma once

#include "shell/MainWindow.h"

namespace fftx {

/// Lets the window come to rest, and compares it with a computation of its settings from nothing: first the numbers,
/// then the pixels. Returns false if the settings fail both ways, which leaves no picture to compare. Throws if the
/// window hangs or is stale.
bool checkFreshness(MainWindow& window);

} // namespace fftx
