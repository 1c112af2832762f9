#pragma once

#include <fftexplorer/Array.h>

#include <string>

namespace fftx {

/// The most that this process could hold: physical memory, or a lower limit set on the process or its container.
Index hostMemoryBytes();

/// How much of that is not in use at this moment, by this process or any other.
Index freeHostMemoryBytes();

/// Throws ErrorCode::TooLarge if `bytes` exceeds hostMemoryBytes(). `subject` opens the message: "This image".
void requireHostMemory(double bytes, const std::string& subject);

/// Throws ErrorCode::TooLarge if a large block is not free. The system would grant it, and kill whoever filled it.
void requireFreeHostMemory(Index bytes);

/// Uninitialised memory, aligned for any vector unit.
std::shared_ptr<void> allocateHostMemory(Index bytes);

/// memcpy, on several threads if it is long.
void copyBytes(const std::byte* from, std::byte* to, Index count);

} // namespace fftx
