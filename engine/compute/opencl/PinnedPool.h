#pragma once

#include "compute/opencl/Cl.h"

namespace fftx {

/// Page-locked host memory, which a GPU reads and writes directly. Locking is slow, so small blocks are reused.
class PinnedPool {
public:
    explicit PinnedPool(cl::CommandQueue queue) : m_queue(std::move(queue)) {}

    /// Uninitialised. The array may outlive the pool.
    Array take(DType dtype, const Shape& shape);

private:
    struct Block;

    cl::CommandQueue m_queue;
    /// A block is free while only this list holds it.
    std::vector<std::shared_ptr<Block>> m_blocks;
};

} // namespace fftx
