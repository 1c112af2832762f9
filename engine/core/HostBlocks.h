#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// Uninitialised memory, aligned for any vector unit; null if there is none. Frames and pictures come and go many times
/// a second, and fresh pages cost more than filling them, so the latest 32 MiB of such blocks are kept for reuse.
std::shared_ptr<void> takeHostBlock(Index bytes);

/// For a process that runs for hours. glibc would move pictures into its heap, where the gaps that they leave between
/// longer-lived objects add up to hundreds of MiB.
void keepLargeBlocksOutOfTheHeap();

} // namespace fftx
