#pragma once

#include <fftexplorer/Array.h>

namespace fftx {

/// A block of one Compute's memory.
class Buffer {
public:
    explicit Buffer(Index bytes) : m_bytes(bytes) {}
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    virtual ~Buffer() = default;

    Index bytes() const { return m_bytes; }

private:
    Index m_bytes;
};
using BufferPtr = std::shared_ptr<Buffer>;

/// The buffers of one array. `imaginary` is set only for planar data.
struct Memory {
    BufferPtr values;
    BufferPtr imaginary;
};

/// How an array lies in its Memory.
struct Storage {
    DType dtype = DType::Float32;
    Layout layout;
    bool planar = false;

    /// The size of one layout step, in each buffer.
    Index unitBytes() const { return elementBytes(dtype) / (planar ? 2 : 1); }
    bool operator==(const Storage&) const = default;
};

} // namespace fftx
