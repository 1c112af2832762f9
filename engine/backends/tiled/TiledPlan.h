#pragma once

#include "backends/tiled/KernelSource.h"
#include "compute/opencl/ClCompute.h"

namespace fftx::tiled {

/// The kernels of one pass, in the order of their launches.
class TiledPlan final : public PassPlan {
public:
    TiledPlan(ClCompute& device, const ProgramSource& source, const cl::Program& program);

    void enqueue(const Memory& in, const Memory& out) override;

private:
    struct Ready {
        ClKernel kernel;
        cl::Buffer table;
        Index groups = 0;
        Place source = Place::Input;
        Place target = Place::Output;
    };

    ClCompute& m_device;
    std::vector<Ready> m_launches;
    BufferPtr m_scratch;
};

} // namespace fftx::tiled
