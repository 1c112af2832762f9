#pragma once

#include "compute/Compute.h"
#include "compute/opencl/Cl.h"
#include "compute/opencl/PinnedPool.h"

#include <map>
#include <mutex>

namespace fftx {

/// The text of a kernel for work groups of one size, which it reads as GROUP_SIZE.
struct KernelText {
    std::string source;
    Index groupSize = 0;
};

struct ClKernel {
    cl::Kernel handle;
    Index groupSize = 0;

    Index groupsFor(Index items) const { return (items + groupSize - 1) / groupSize; }
};

class ClCompute final : public Compute {
public:
    /// A new queue on the device's one context. clFFT never forgets a context, so each device gets only one.
    static std::shared_ptr<ClCompute> open(const DeviceInfo& device);
    /// On a caller's queue, which must be in-order.
    explicit ClCompute(const cl::CommandQueue& queue);

    const ComputeLimits& limits() const override { return m_limits; }
    const DeviceInfo& info() const { return m_info; }
    const GroupLimits& groupLimits() const { return m_groupLimits; }
    const cl::Context& context() const { return m_context; }
    const cl::Device& device() const { return m_device; }
    const cl::CommandQueue& queue() const { return m_queue; }

    BufferPtr allocate(Index bytes) override;
    BufferPtr part(const BufferPtr& buffer, Index offsetBytes, Index bytes) override;
    void upload(const std::byte* bytes, Buffer& target, Index count) override;
    void download(const Buffer& source, std::byte* bytes, Index count) override;
    void copy(const Buffer& source, Buffer& target, Index count) override;
    void finish() override;
    RemapKernel compile(const Remap& remap) override;
    Frame reduce(const Memory& memory, const Storage& storage, const FrameRequest& request) override;

    /// Wraps a caller's buffer.
    static BufferPtr adopt(cl_mem buffer);
    /// A null handle for a null buffer.
    static const cl::Buffer& handle(const BufferPtr& buffer);

    /// A kernel of its own from a program that is built once for each distinct source. `write` keeps within the limits
    /// that it gets, and is called again with smaller ones if the driver allows its kernel fewer items. A failure
    /// throws ErrorCode::UserCode with the compiler's log if `holdsUserCode`.
    ClKernel kernel(const char* name, const std::function<KernelText(const GroupLimits&)>& write,
                    bool holdsUserCode = false);
    /// A read-only buffer with a copy of these bytes, made without waiting for the queue.
    cl::Buffer constantBuffer(const void* bytes, Index count) const;

    /// The same for tables that change often. Small ones reuse a buffer, which waits for the queue but spares the
    /// driver's slow allocation.
    BufferPtr table(const std::byte* bytes, Index count);

    template <class... Arguments>
    void launch(ClKernel& kernel, Index groups, const Arguments&... arguments) {
        cl_uint index = 0;
        (checkCl(kernel.handle.setArg(index++, arguments), "Passing a kernel argument"), ...);
        checkCl(m_queue.enqueueNDRangeKernel(kernel.handle, cl::NullRange, cl::NDRange(groups * kernel.groupSize),
                                             cl::NDRange(kernel.groupSize)),
                "Launching a kernel");
    }

private:
    const cl::Program& program(const std::string& source, bool holdsUserCode);
    bool pinsTransfer(Index bytes) const;

    cl::CommandQueue m_queue;
    cl::Context m_context;
    cl::Device m_device;
    DeviceInfo m_info;
    ComputeLimits m_limits;
    GroupLimits m_groupLimits;
    std::map<std::string, cl::Program> m_programs;
    std::shared_ptr<PinnedPool> m_pinned;
    /// Kept between frames: allocating costs more than reducing.
    BufferPtr m_frameCells;
    std::vector<BufferPtr> m_tables;
};

} // namespace fftx
