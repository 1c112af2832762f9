#pragma once

#include <fftexplorer/Array.h>

#include <string>

namespace fftx {

/// The most that this process could hold: physical memory, or a lower limit set on the process or its container.
Index hostMemoryBytes();

/// Throws ErrorCode::TooLarge if `bytes` exceeds hostMemoryBytes(). `subject` opens the message: "This image".
void requireHostMemory(double bytes, const std::string& subject);

/// Uninitialised memory, aligned for any vector unit.
std::shared_ptr<void> allocateHostMemory(Index bytes);

/// memcpy, on several threads if it is long.
void copyBytes(const std::byte* from, std::byte* to, Index count);

} // namespace fftx
