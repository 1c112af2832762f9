#include "backends/tiled/TiledPlan.h"

#include "core/DTypes.h"

#include <algorithm>

namespace fftx::tiled {

std::vector<TiledPlan::Launch> TiledPlan::launchesOf(const Pass& pass, const Split& split, Index localBytes) {
    std::vector<Launch> launches;
    for (const Crossing& crossing : itineraryOf(pass, split).crossings) {
        const TileShape& shape = split[launches.size()];
        launches.push_back({crossing, shape, writeKernel(crossing, shape, localBytes), {}});
    }
    if (pass.kind == Kind::C2R)
        std::ranges::reverse(launches);
    return launches;
}

TiledPlan::TiledPlan(ClCompute& device, const std::vector<Launch>& launches, Index scratchBytes)
    : m_device(device), m_scratch(scratchBytes > 0 ? device.allocate(scratchBytes) : nullptr) {
    for (const auto& [crossing, shape, source, program] : launches) {
        const Array table =
            Array::wrap(source.table.data(), {std::ssize(source.table)}).copy(complexType(crossing.precision));
        m_launches.push_back({{createCl<cl::Kernel>("Creating a kernel", program, source.name.c_str()), shape.items},
                              device.constantBuffer(table.base(), table.size() * elementBytes(table.dtype())),
                              crossing.groupCount(shape.columns),
                              crossing.source,
                              crossing.target});
    }
}

void TiledPlan::enqueue(const Memory& in, const Memory& out) {
    const auto bufferAt = [&](Place place) -> const cl::Buffer& {
        return ClCompute::handle(place == Place::Input ? in.values : place == Place::Output ? out.values : m_scratch);
    };
    for (Ready& next : m_launches)
        m_device.launch(next.kernel, next.groups, bufferAt(next.source), bufferAt(next.target), next.table);
}

} // namespace fftx::tiled
