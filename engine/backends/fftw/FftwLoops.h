#pragma once

#include <cstddef>

namespace fftx {

/// Runs one of FFTW's parallel loops, in place of its own threads. Its plans can have such a loop for each short row,
/// and waking threads for those makes a transform a hundred times slower. So after a short loop, the next one stays on
/// the calling thread until it proves long.
void runFftwLoop(void* (*work)(char*), char* jobs, std::size_t jobBytes, int jobCount, void* unused);

} // namespace fftx
