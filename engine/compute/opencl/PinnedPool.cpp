#include "compute/opencl/PinnedPool.h"

#include "core/Lengths.h"

namespace fftx {

struct PinnedPool::Block {
    Block(const cl::CommandQueue& owner, Index size)
        : queue(owner), bytes(size),
          buffer(createCl<cl::Buffer>("Allocating pinned memory", owner.getInfo<CL_QUEUE_CONTEXT>(),
                                      cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, size, nullptr)) {
        cl_int status = CL_SUCCESS;
        address =
            queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, nullptr, nullptr, &status);
        checkCl(status, "Mapping pinned memory");
    }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;
    ~Block() {
        queue.enqueueUnmapMemObject(buffer, address);
        queue.finish();
    }

    cl::CommandQueue queue;
    Index bytes;
    cl::Buffer buffer;
    void* address = nullptr;
};

Array PinnedPool::take(DType dtype, const Shape& shape) {
    constexpr Index largestKeptBytes = Index{64} << 20;
    constexpr std::size_t mostKept = 8;
    const Index bytes = elementCount(shape) * elementBytes(dtype);
    const auto viewOf = [&](const std::shared_ptr<Block>& block) {
        return Array(dtype, Layout::packed(shape), block->address, block);
    };
    for (const auto& block : m_blocks) {
        if (block.use_count() == 1 && block->bytes >= bytes)
            return viewOf(block);
    }
    if (bytes > largestKeptBytes)
        return viewOf(std::make_shared<Block>(m_queue, bytes));
    if (m_blocks.size() == mostKept)
        m_blocks.erase(m_blocks.begin());
    return viewOf(m_blocks.emplace_back(std::make_shared<Block>(m_queue, nextPowerOfTwo(bytes))));
}

} // namespace fftx
