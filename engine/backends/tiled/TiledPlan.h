#pragma once

#include "backends/tiled/KernelSource.h"
#include "compute/opencl/ClCompute.h"

namespace fftx::tiled {

/// The kernels of one pass, in the order of their launches.
class TiledPlan final : public PassPlan {
public:
    struct Launch {
        Crossing crossing;
        TileShape shape;
        KernelSource source;
        cl::Program program;
    };

    /// With sources, but no programs yet. The split must suit the pass.
    static std::vector<Launch> launchesOf(const Pass& pass, const Split& split, Index localBytes);

    TiledPlan(ClCompute& device, const std::vector<Launch>& launches, Index scratchBytes);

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
