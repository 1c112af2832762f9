#pragma once

#include "backends/Registry.h"

namespace fftx {

std::shared_ptr<Library> makeVkFft(const std::shared_ptr<ClCompute>& device, const Candidate& options);
std::string vkFftVersion();

/// A pass as VkFFT sees it: up to three nested, packed dimensions, fastest first, and a batch outside them.
struct VkFftShape {
    struct Dimension {
        Index length = 1;
        /// A batch axis that lies inside a transformed one.
        bool omitted = false;
    };
    std::vector<Dimension> dimensions;
    Index batch = 1;
};

std::unique_ptr<PassPlan> planVkFft(ClCompute& device, const Pass& pass, const VkFftShape& shape,
                                    const Candidate& options);
std::string vkFftKernelSource(ClCompute& device, const Pass& pass, const VkFftShape& shape, const Candidate& options);

} // namespace fftx
